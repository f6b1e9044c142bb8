#include "client/http/http.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>
#include <ctime>
#include <fstream>
#include <memory>

#include "client/http/libcurl.h"
#include "client/os/environment.h"
#include "client/os/shared_library.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

struct Sink {
  CURL* curl;
  const HttpRequest* request;
  std::string* body;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* target) {
  const Sink& sink = *static_cast<Sink*>(target);
  long status = 0;
  libcurl().info(sink.curl, CURLINFO_RESPONSE_CODE, &status);
  if (sink.request->receiver && status == 200) {
    sink.request->receiver({bytes, size});
    return size;
  }
  if (sink.body->size() + size > sink.request->max_answer_bytes) return 0;
  sink.body->append(bytes, size);
  return size;
}

std::size_t read_body(char* bytes, std::size_t /*one*/, std::size_t size, void* source) {
  std::ifstream& file = *static_cast<std::ifstream*>(source);
  file.read(bytes, static_cast<std::streamsize>(size));
  return file.bad() ? CURL_READFUNC_ABORT : static_cast<std::size_t>(file.gcount());
}

void post_file(CURL* curl, const std::filesystem::path& path, std::ifstream& file) {
  file.open(path, std::ios::binary);
  libcurl().set(curl, CURLOPT_POST, 1L);
  libcurl().set(curl, CURLOPT_FOLLOWLOCATION, 0L);
  libcurl().set(curl, CURLOPT_CONNECTTIMEOUT, 20L);
  libcurl().set(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                static_cast<curl_off_t>(std::filesystem::file_size(path)));
  libcurl().set(curl, CURLOPT_READFUNCTION, read_body);
  libcurl().set(curl, CURLOPT_READDATA, &file);
}

// The variables that the curl command honours, and libcurl by itself does not.
void trust_users_certificates(CURL* curl) {
  for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    if (const auto file = environment_variable(name))
      libcurl().set(curl, CURLOPT_CAINFO, file->c_str());
  }
  if (const auto folder = environment_variable("SSL_CERT_DIR")) {
    libcurl().set(curl, CURLOPT_CAPATH, folder->c_str());
  }
}

void authenticate(CURL* curl, const ServerUrl& server, std::string_view token) {
  if (!server.can_keep_secrets() || (token.empty() && !server.has_password())) return;
  // A proxy could read a secret that is meant for loopback.
  if (!server.is_https()) libcurl().set(curl, CURLOPT_NOPROXY, "*");
  if (token.empty()) return;
  libcurl().set(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  libcurl().set(curl, CURLOPT_XOAUTH2_BEARER, std::string(token).c_str());
}

void check_authorized(const ServerUrl& server, std::string_view token, const HttpAnswer& answer) {
  const bool sent = !token.empty() && server.can_keep_secrets();
  if (answer.status != 401 && (answer.status != 403 || !sent)) return;
  const char* cause = "refused the token";
  if (token.empty()) {
    cause = "needs a token; set SKIPBOOK_TOKEN";
  } else if (!sent) {
    cause = "needs a token, which is sent only over HTTPS or loopback";
  }
  throw InputError(fmt::format("{} {} ({})", server.shown(), cause, answer.problem()));
}

// An error page may repeat the request's headers.
void hide(std::string& text, std::string_view token) {
  if (token.empty()) return;
  for (auto at = text.find(token); at != std::string::npos;
       at = text.find(token, at + token.size())) {
    text.replace(at, token.size(), token.size(), '*');
  }
}

const char* header_of(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  const bool found = libcurl().header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
  return found ? header->value : nullptr;
}

// An unreadable date is -1, and so too old for any use.
std::chrono::seconds age_of(const char* date) {
  return std::chrono::seconds(
      std::max<std::time_t>(std::time(nullptr) - libcurl().parse_date(date, nullptr), 0));
}

}  // namespace

std::string HttpAnswer::error_member(std::string_view name) const {
  boost::system::error_code error;
  const auto document = boost::json::parse(body, error);
  const auto* member = document.is_object() ? document.get_object().if_contains(name) : nullptr;
  return member != nullptr && member->is_string() ? std::string(member->get_string()) : "";
}

std::string HttpAnswer::problem() const {
  if (status == 0) return printable(failure);
  const std::string explanation = error_member("error").substr(0, 500);
  return fmt::format("HTTP {}{}{}", status, explanation.empty() ? "" : ": ",
                     printable(explanation));
}

HttpAnswer send(const ServerUrl& server, const HttpRequest& request) {
  try {
    libcurl();
  } catch (const LibraryError& error) {
    return {.failure = error.what()};
  }
  const std::unique_ptr<CURL, void (*)(CURL*)> owner(libcurl().init(), libcurl().cleanup);
  if (!owner) return {.failure = "libcurl could not start"};
  CURL* curl = owner.get();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, libcurl().free_list);
  for (const std::string& header : request.headers) {
    headers.reset(libcurl().append(headers.release(), header.c_str()));
  }
  HttpAnswer answer;
  Sink sink{curl, &request, &answer.body};
  std::array<char, CURL_ERROR_SIZE> message{};
  libcurl().set(curl, CURLOPT_URL, server.to(request.route, request.parameters).c_str());
  libcurl().set(curl, CURLOPT_HTTPHEADER, headers.get());
  libcurl().set(curl, CURLOPT_USERAGENT, "skipbook");
  libcurl().set(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
  libcurl().set(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  libcurl().set(curl, CURLOPT_QUICK_EXIT, 1L);  // do not outwait a hung name look-up
  libcurl().set(curl, CURLOPT_FOLLOWLOCATION, 1L);
  libcurl().set(curl, CURLOPT_MAXREDIRS, 5L);
  libcurl().set(curl, CURLOPT_REDIR_PROTOCOLS_STR, server.is_https() ? "https" : "http,https");
  libcurl().set(curl, CURLOPT_WRITEFUNCTION, receive);
  libcurl().set(curl, CURLOPT_WRITEDATA, &sink);
  libcurl().set(curl, CURLOPT_ERRORBUFFER, message.data());
  std::ifstream body_file;
  if (!request.body_file.empty()) post_file(curl, request.body_file, body_file);
  trust_users_certificates(curl);
  authenticate(curl, server, request.token);

  const CURLcode code = libcurl().perform(curl);
  libcurl().set(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code == CURLE_WRITE_ERROR) {
    return {.failure = fmt::format("the answer is over the limit of {} MiB",
                                   request.max_answer_bytes / mebibyte)};
  }
  if (code != CURLE_OK) {
    answer = {.failure = message[0] != '\0' ? message.data() : libcurl().error_text(code)};
    hide(answer.failure, request.token);
    return answer;
  }
  libcurl().info(curl, CURLINFO_RESPONSE_CODE, &answer.status);
  if (const char* etag = header_of(curl, "ETag")) answer.etag = etag;
  if (const char* date = header_of(curl, "Skipbook-Stale")) answer.stale_age = age_of(date);
  if (answer.status >= 300) hide(answer.body, request.token);
  check_authorized(server, request.token, answer);
  return answer;
}

}  // namespace skipbook
