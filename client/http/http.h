// One request to a skipbook server, through libcurl: verified TLS, the usual proxy variables,
// redirects and gzip.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/http/server_url.h"
#include "core/base/file.h"

namespace skipbook {

struct HttpRequest {
  std::string_view route;
  ServerUrl::Parameters parameters;
  std::vector<std::string> headers;
  std::string_view token;  // withheld from a server that cannot keep secrets, and from redirects
  std::chrono::milliseconds timeout{};  // for everything, from the name look-up to the last byte
  std::size_t max_answer_bytes = 256 * mebibyte;
  std::filesystem::path body_file;  // makes it a POST, and is streamed
  // Takes the body of a 200 piece by piece, in place of the answer and its limit. It must not
  // throw.
  std::function<void(std::string_view)> receiver;
};

struct HttpAnswer {
  long status = 0;      // 0 if no whole answer came
  std::string failure;  // why not
  std::string body;
  std::string etag;
  // Set if a cache in between could not reach the server, and gave its copy: how long ago the
  // server gave that.
  std::optional<std::chrono::seconds> stale_age;

  // A member of the JSON object that the server explains an error with; empty if there is none.
  std::string error_member(std::string_view name) const;
  // The failure, or the status with the server's explanation. Safe to print.
  std::string problem() const;
};

// Throws InputError if the server refuses the token, or wants one.
HttpAnswer send(const ServerUrl& server, const HttpRequest& request);

}  // namespace skipbook
