#pragma once

#include <cstdint>
#include <string>

namespace skipbook {

using UnixTime = std::int64_t;  // seconds, as the database keeps them
constexpr UnixTime day_seconds = 86'400;
constexpr std::int64_t day_ms = 1000 * day_seconds;  // runs are dated in milliseconds

UnixTime unix_now();
std::string date_of(UnixTime time);    // 2025-01-31, in UTC like the rest
std::string iso_time(UnixTime time);   // 2025-01-31T09:00:00Z
std::string http_time(UnixTime time);  // Fri, 31 Jan 2025 09:00:00 GMT

}  // namespace skipbook
