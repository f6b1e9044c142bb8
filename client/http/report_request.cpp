#include "client/http/report_request.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/http/http.h"
#include "core/base/error.h"

namespace skipbook {

std::string get_report(const ServerUrl& server, std::string_view route,
                       ServerUrl::Parameters parameters, const Settings& settings,
                       const std::function<void(std::string_view)>& receiver) {
  HttpAnswer answer = send(server, {.route = route,
                                    .parameters = std::move(parameters),
                                    .token = settings.token,
                                    .timeout = std::max<std::chrono::milliseconds>(
                                        settings.timeout, std::chrono::minutes(5)),
                                    .max_answer_bytes = 1024 * mebibyte,
                                    .receiver = receiver});
  if (answer.status != 200)
    throw InputError(fmt::format("{}: {}", server.shown(), answer.problem()));
  return std::move(answer.body);
}

}  // namespace skipbook
