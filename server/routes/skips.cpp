// GET /skips. A repeated query is answered from the cache and a small new one on the spot; only
// one that needs the database, compression or a long copy goes to a worker.
#include <fmt/format.h>

#include <array>

#include "core/base/file.h"
#include "core/base/gzip.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/manifest/write.h"
#include "core/snapshot/snapshot.h"
#include "server/http/parameters.h"
#include "server/http/route.h"
#include "server/services.h"

namespace skipbook {
namespace {

constexpr std::size_t most_bytes_at_once = mebibyte;

enum class Format : std::uint8_t { json, yaml, text };
constexpr std::array<std::string_view, 3> format_names{"json", "yaml", "text"};

struct Question {
  Query query;
  std::optional<std::string> revision;
  Format format = Format::json;
};

std::vector<std::string_view> parameter_names() {
  std::vector<std::string_view> names(Query::parameters().begin(), Query::parameters().end());
  names.insert(names.end(), {"revision", "format"});
  return names;
}

Question read_question(const Request& request) {
  static const std::vector<std::string_view> names = parameter_names();
  const Parameters parameters(request.query, names);
  Question question;
  for (const auto& [name, value] : parameters.all()) {
    if (name == "revision") {
      question.revision = parse_revision(value);
    } else if (name == "format") {
      question.format = static_cast<Format>(parse_choice(name, value, format_names));
    } else {
      question.query.set(name, value);
    }
  }
  return question;
}

std::string as_yaml(const Revision& revision, const Query& query,
                    const std::vector<const Rule*>& rules) {
  const Backend backend = query.facts.backend.value_or(Backend::hip);
  return fmt::format("# revision {}\n{}", revision.id(),
                     rules.empty() ? write_manifest(backend, query.project.value_or(""), {})
                                   : write_manifests(rules));
}

std::string keys_of(const Conditions& conditions, std::string_view left_out = {}) {
  std::string keys;
  for (const ConditionKey& key : condition_keys()) {
    const std::vector<std::string> values = key.values(conditions);
    if (values.empty() || key.name == left_out) continue;
    keys += fmt::format(" {}={}", key.name, fmt::join(values, "|"));
  }
  return keys;
}

// A line for each glob: `test TAB action TAB reason TAB issue TAB source TAB the other keys`.
std::string as_text(const std::vector<const Rule*>& rules) {
  std::string text;
  for (const Rule* rule : rules) {
    std::string keys = rule->project.empty() ? "" : fmt::format("project={} ", rule->project);
    keys += fmt::format("backend={}{}", name_of(rule->backend), keys_of(rule->when, "test"));
    for (const Conditions& exempt : rule->unless) {
      keys += fmt::format(" unless({})", trim(keys_of(exempt)));
    }
    const std::string rest =
        fmt::format("{}\t{}\t{}\t{}\t{}", name_of(rule->action), printable(rule->reason),
                    printable(rule->issue), printable(rule->source.text()), printable(keys));
    for (const Glob& glob : rule->when.test) {
      text += fmt::format("{}\t{}\n", printable(glob.text()), rest);
    }
  }
  return text;
}

Response json_response(AnswerCache& cache, const Request& request, const Query& query,
                       const Revision& revision, const std::vector<const Rule*>& rules) {
  const std::string head = snapshot_head(revision.id(), query);
  if (!request.accepts_gzip || revision.json_size(rules) < least_bytes_to_gzip) {
    std::string body = revision.json(query, rules);
    const std::uint64_t hash_of_rest = hash_number(std::string_view(body).substr(head.size()));
    return tagged_response(json_type, hash_number(head, hash_of_rest), std::move(body), false);
  }
  // Within one load of a revision, their addresses say which rules they are.
  const std::string_view addresses(reinterpret_cast<const char*>(rules.data()),
                                   std::span(rules).size_bytes());
  const AnswerCache::Packed rest =
      cache.packed_rules(fmt::format("{} {}", revision.serial(), hash_hex(addresses)),
                         [&] { return revision.json(query, rules).substr(head.size()); });
  return tagged_response(json_type, hash_number(head, rest->hash), gzip_joined(head, rest->gzip),
                         true);
}

Reply answer(Services& services, const Request& request, const Question& question,
             const Revision& revision, const std::vector<const Rule*>& rules) {
  Response response;
  if (question.format == Format::json) {
    response = json_response(services.answers, request, question.query, revision, rules);
  } else if (question.format == Format::yaml) {
    response = content_response(request, yaml_type, as_yaml(revision, question.query, rules));
  } else {
    response = content_response(request, text_type, as_text(rules));
  }
  response.add_header("Skipbook-Revision", revision.id());
  if (question.revision) response.caching = Caching::forever;
  const std::uint64_t serial = question.revision ? AnswerCache::pinned : revision.serial();
  return services.answers.keep(request, serial, std::move(response));
}

Reply skips_at_once(Services& services, const Request& request) {
  Catalog::Shared revision = services.catalog.current();
  if (Reply cached = services.answers.find(request, revision->serial())) return cached;
  const Question question = read_question(request);
  if (question.revision) revision = services.catalog.pinned_if_loaded(*question.revision);
  if (!revision || question.format != Format::json) return nullptr;
  const std::vector<const Rule*> rules = revision->select(question.query);
  const std::size_t most = request.accepts_gzip ? least_bytes_to_gzip : most_bytes_at_once;
  if (revision->json_size(rules) > most) return nullptr;
  return answer(services, request, question, *revision, rules);
}

Reply skips(Services& services, const Request& request) {
  Catalog::Shared revision = services.catalog.current();
  // After a change a crowd asks at once, and the first in the queue has done the work.
  if (Reply cached = services.answers.find(request, revision->serial())) return cached;
  const Question question = read_question(request);
  if (question.revision) revision = services.catalog.pinned(*question.revision);
  if (!revision) {
    throw HttpError(Status::not_found,
                    fmt::format("this server never had revision {}; /revisions lists those it had",
                                question.revision.value_or("")),
                    "unknown_revision");
  }
  return answer(services, request, question, *revision, revision->select(question.query));
}

const RouteRegistration registration(
    {.path = "/skips", .handle_at_once = skips_at_once, .handle = skips, .lane = Lane::skips});

}  // namespace
}  // namespace skipbook
