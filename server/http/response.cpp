#include "server/http/response.h"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "core/base/gzip.h"
#include "core/base/hash.h"

namespace skipbook {

void Response::add_header(std::string_view name, std::string_view value) {
  if (value.find_first_of("\r\n") != std::string_view::npos) {
    throw HttpError(Status::bad_request, fmt::format("{} cannot hold a line break", name));
  }
  headers.append(name).append(": ").append(value).append("\r\n");
}

Reply reply_with(Response response) { return std::make_shared<Response>(std::move(response)); }

Reply json_reply(const boost::json::value& value, Status status) {
  return reply_with({.status = status, .body = boost::json::serialize(value) + '\n'});
}

Response tagged_response(std::string_view type, std::uint64_t hash, std::string body,
                         bool is_gzip) {
  return {.content_type = type,
          .caching = Caching::revalidate,
          .etag = fmt::format("\"{:016x}\"", hash),
          .is_gzip = is_gzip,
          .body = std::move(body)};
}

Response content_response(const Request& request, std::string_view type, std::string body) {
  const bool is_gzip = request.accepts_gzip && body.size() >= least_bytes_to_gzip;
  const std::uint64_t hash = hash_number(body);
  return tagged_response(type, hash, is_gzip ? gzip(body) : std::move(body), is_gzip);
}

Response error_response(Status status, std::string_view message, std::string_view code) {
  boost::json::object error{{"error", message}};
  if (!code.empty()) error["code"] = code;
  Response response{.status = status, .body = boost::json::serialize(error) + '\n'};
  if (status == Status::unavailable) response.add_header("Retry-After", "5");
  return response;
}

}  // namespace skipbook
