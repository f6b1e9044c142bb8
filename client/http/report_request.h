#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "client/http/server_url.h"
#include "client/settings.h"

namespace skipbook {

// The body of a route that the server has to work out, so it waits five minutes at the least.
// A `receiver` takes it instead, as in HttpRequest. Throws InputError.
std::string get_report(const ServerUrl& server, std::string_view route,
                       ServerUrl::Parameters parameters, const Settings& settings,
                       const std::function<void(std::string_view)>& receiver = {});

}  // namespace skipbook
