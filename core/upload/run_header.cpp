#include "core/upload/run_header.h"

#include <fmt/format.h>

#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <chrono>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"
#include "core/rules/rule_set.h"

namespace skipbook {
namespace {

namespace json = boost::json;

constexpr std::array<std::string_view, 3> kind_names{"report", "audit", "listing"};
constexpr std::size_t longest_text = 4096;

json::value parse_json(std::string_view text) {
  boost::system::error_code error;
  json::value value = json::parse(text, error);
  if (!value.is_object()) throw InputError("the run is not a JSON object in UTF-8");
  return value;
}

std::string text_of(const json::value& value) {
  if (!value.is_string() || value.get_string().size() > longest_text) {
    throw InputError(fmt::format("expected a text of up to {} bytes", longest_text));
  }
  return std::string(value.get_string());
}

bool switch_of(const json::value& value) {
  if (!value.is_bool()) throw InputError("expected true or false");
  return value.get_bool();
}

std::vector<std::string> texts_of(const json::value& value) {
  if (!value.is_array()) throw InputError("expected a list");
  std::vector<std::string> texts;
  for (const json::value& item : value.get_array()) texts.push_back(text_of(item));
  return texts;
}

Facts facts_of(const json::value& value) {
  if (!value.is_object()) throw InputError("expected an object");
  Facts facts = parse_facts(value.get_object());
  if (facts.arch && facts.backend.value_or(backend_of(*facts.arch)) != backend_of(*facts.arch)) {
    throw InputError("the arch belongs to another backend");
  }
  if (facts.arch) facts.backend = backend_of(*facts.arch);
  const auto stated = facts.labels.value_or(std::vector<std::string>{});
  const std::set labels(stated.begin(), stated.end());
  facts.labels.emplace(labels.begin(), labels.end());
  return facts;
}

void set_member(RunHeader& header, std::string_view name, const json::value& value) {
  if (name == "id") {
    header.id = text_of(value);
  } else if (name == "kind") {
    header.kind = static_cast<RunKind>(parse_choice(name, text_of(value), kind_names));
  } else if (name == "started_ms") {
    header.started = value.is_int64() ? value.get_int64() : 0;
  } else if (name == "project") {
    header.project = parse_project(text_of(value));
  } else if (name == "binary") {
    header.binary = text_of(value);
  } else if (name == "device") {
    header.facts = facts_of(value);
  } else if (name == "revision") {
    header.revision = parse_revision(text_of(value));
  } else if (name == "branch") {
    header.branch = text_of(value);
  } else if (name == "commit") {
    header.commit = text_of(value);
  } else if (name == "pull_request") {
    header.pull_request = switch_of(value);
  } else if (name == "complete") {
    header.complete = switch_of(value);
  } else if (name == "failed_outside_tests") {
    header.failed_outside_tests = switch_of(value);
  } else if (name == "all_binaries") {
    header.all_binaries = texts_of(value);
  } else if (name == "listed") {
    for (std::string& key : texts_of(value)) header.listed.insert(std::move(key));
  } else {
    // Passed over, a misspelt `pull_request` would let a run count.
    throw InputError("this skipbook knows no such member");
  }
}

}  // namespace

UnixMilliseconds unix_now_ms() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

std::string_view name_of(RunKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::string facts_text(const Facts& facts) { return json::serialize(facts_json(facts)); }
Facts parse_facts_text(std::string_view text) { return facts_of(parse_json(text)); }

std::string header_json(const RunHeader& header) {
  json::object object{{"id", header.id},
                      {"kind", name_of(header.kind)},
                      {"started_ms", header.started},
                      {"device", facts_json(header.facts)},
                      {"pull_request", header.pull_request},
                      {"complete", header.complete},
                      {"failed_outside_tests", header.failed_outside_tests}};
  for (const auto& [name, text] :
       {std::pair{"project", &header.project}, std::pair{"binary", &header.binary},
        std::pair{"revision", &header.revision}, std::pair{"branch", &header.branch},
        std::pair{"commit", &header.commit}}) {
    if (!text->empty()) object[name] = *text;
  }
  if (!header.all_binaries.empty()) {
    object["all_binaries"] = json::array(header.all_binaries.begin(), header.all_binaries.end());
  }
  if (!header.listed.empty())
    object["listed"] = json::array(header.listed.begin(), header.listed.end());
  return json::serialize(object);
}

RunHeader parse_header(std::string_view text) {
  const json::value document = parse_json(text);
  RunHeader header;
  for (const json::key_value_pair& member : document.get_object()) {
    at_place("the run's " + quote(member.key()),
             [&] { set_member(header, member.key(), member.value()); });
  }
  if (header.id.empty()) throw InputError("the run has no 'id'");
  if (header.started <= 0) throw InputError("the run has no 'started_ms' in Unix milliseconds");
  if (!header.facts.backend) throw InputError("the run's 'device' has no 'backend' or 'arch'");
  return header;
}

}  // namespace skipbook
