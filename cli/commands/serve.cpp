#include "server/serve.h"

#include <cstdlib>

#include "cli/command.h"
#include "client/settings.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

// A token that is given but empty is refused: taken as none, it would leave reading open.
std::string find_token(const std::string& file, const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): no thread runs yet
  if (file.empty() && value == nullptr) return "";
  const std::string text = file.empty() ? value : read_file(file, mebibyte);
  return at_place(file.empty() ? variable : printable(file), [&] {
    const std::string_view token = trim(without_byte_order_mark(text));
    if (token.empty()) throw InputError("the token is empty");
    return parse_token(token);
  });
}

using Seconds = std::chrono::duration<double>;

class Serve : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("--manifests", manifests_, "The folder to serve and watch")
        .required()
        .not_empty()
        .shown_as("DIR");
    flags.add("--db", database_, "The SQLite file, made if it is absent")
        .not_empty()
        .shown_as("FILE");
    flags.add("--listen", address_, "Port 0 picks a free one").shown_as("HOST:PORT");
    flags
        .add("--write-token-file", write_token_file_,
             "Allow uploads with this token (or set SKIPBOOK_WRITE_TOKEN)")
        .not_empty()
        .shown_as("FILE");
    flags
        .add("--read-token-file", read_token_file_,
             "Make reading need this token (or set SKIPBOOK_READ_TOKEN)")
        .not_empty()
        .shown_as("FILE");
    flags
        .add("--main-branch", main_branches_,
             "The branch whose runs count (default main); may be given for each project")
        .shown_as("[PROJECT=]BRANCH");
    flags.add("--evidence-days", policy_.days, "How long a run counts and is kept")
        .between(1, 36500)
        .shown_as("DAYS");
    flags.add("--max-connections", connections_, "Beyond it, idle connections make room")
        .between(1, 1e6)
        .shown_as("N");
    flags.add("--request-timeout", request_timeout_, "For a request's header, or a pause in a body")
        .between(0.1, 3600)
        .shown_as("SECONDS");
    flags.add("--idle-timeout", idle_timeout_, "For a connection between requests")
        .between(0.1, 86400)
        .shown_as("SECONDS");
  }

  int run() override {
    using std::chrono::milliseconds;
    for (const std::string& branch : main_branches_) policy_.set_main_branch(branch);
    serve({.manifests = manifests_,
           .database = database_,
           .address = address_,
           .tokens = {.read = find_token(read_token_file_, "SKIPBOOK_READ_TOKEN"),
                      .write = find_token(write_token_file_, "SKIPBOOK_WRITE_TOKEN")},
           .limits = {.connections = static_cast<std::size_t>(connections_),
                      .request_timeout = duration_cast<milliseconds>(Seconds(request_timeout_)),
                      .idle_timeout = duration_cast<milliseconds>(Seconds(idle_timeout_))},
           .policy = policy_});
    return exit_fine;
  }

 private:
  std::string manifests_;
  std::string database_ = "skipbook.db";
  std::string address_ = "127.0.0.1:8080";
  std::string write_token_file_;
  std::string read_token_file_;
  std::vector<std::string> main_branches_;
  EvidencePolicy policy_;
  std::int64_t connections_ = static_cast<std::int64_t>(Limits{}.connections);
  double request_timeout_ = Seconds(Limits{}.request_timeout).count();
  double idle_timeout_ = Seconds(Limits{}.idle_timeout).count();
};

const Registration<Serve> registration({
    .name = "serve",
    .summary = "Serve a folder of manifests over HTTP",
    .example = "skipbook serve --manifests manifests --db skipbook.db --listen 127.0.0.1:8080",
});

}  // namespace
}  // namespace skipbook
