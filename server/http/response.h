#pragma once

#include <boost/json/fwd.hpp>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/http/request.h"

namespace skipbook {

enum class Status : std::uint16_t {
  ok = 200,
  created = 201,
  see_other = 303,
  not_modified = 304,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  timeout = 408,
  conflict = 409,
  too_large = 413,
  unsupported_media = 415,
  expectation_failed = 417,
  header_too_large = 431,
  internal_error = 500,
  unavailable = 503,
};

// What a cache may do. Where reads need a token, only a client's own cache may do it.
enum class Caching : std::uint8_t { never, revalidate, forever };

constexpr std::string_view json_type = "application/json";
constexpr std::string_view yaml_type = "application/yaml";
constexpr std::string_view text_type = "text/plain; charset=utf-8";

// Smaller content is sent as it is, even to a client that takes gzip.
constexpr std::size_t least_bytes_to_gzip = 4096;

struct Response {
  Status status = Status::ok;
  std::string_view content_type = json_type;  // a constant
  Caching caching = Caching::never;
  std::string etag;     // with its quotes; a request that names it gets a 304
  std::string headers;  // any further lines; see add_header
  bool is_gzip = false;
  std::string body;

  // A line break in the value is refused, so users' text cannot add a header of its own.
  void add_header(std::string_view name, std::string_view value);
};

// Shared, so that one prepared response goes to any number of connections without a copy.
using Reply = std::shared_ptr<const Response>;

Reply reply_with(Response response);
Reply json_reply(const boost::json::value& value, Status status = Status::ok);

// A 200 that caches may keep if they revalidate: it has an ETag, from the content's hash.
Response tagged_response(std::string_view type, std::uint64_t hash, std::string body, bool is_gzip);
// The same, hashed here, and compressed if that pays.
Response content_response(const Request& request, std::string_view type, std::string body);

// `{"error": message}`, and `"code"` if there is one for programs to tell it by.
Response error_response(Status status, std::string_view message, std::string_view code = {});

// A handler throws this to answer with an error. An InputError becomes a 400, and a DatabaseError
// a 503.
class HttpError : public std::runtime_error {
 public:
  HttpError(Status status, const std::string& message, std::string_view code = {})
      : std::runtime_error(message), status_(status), code_(code) {}

  Response response() const { return error_response(status_, what(), code_); }

 private:
  Status status_;
  std::string_view code_;  // a constant
};

}  // namespace skipbook
