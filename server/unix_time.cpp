#include "server/unix_time.h"

#include <fmt/chrono.h>

#include <ctime>

namespace skipbook {

UnixTime unix_now() { return std::time(nullptr); }

std::string date_of(UnixTime time) { return fmt::format("{:%Y-%m-%d}", fmt::gmtime(time)); }

std::string iso_time(UnixTime time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(time));
}

std::string http_time(UnixTime time) {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(time));
}

}  // namespace skipbook
