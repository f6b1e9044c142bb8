#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"
#include "core/evidence/long_lists.h"
#include "core/inventory/latin1.h"
#include "core/rules/rule_set.h"

namespace skipbook {
namespace {

namespace json = boost::json;

constexpr std::int64_t max_passes = 1'000'000'000;

const json::value& as(const json::value* value, json::kind kind, std::string_view name) {
  if (value == nullptr || value->kind() != kind) {
    throw InputError(fmt::format("'{}' is missing or of the wrong type", name));
  }
  return *value;
}

// An object's members by type. Each throws InputError.
class Members {
 public:
  explicit Members(const json::object& object) : object_(&object) {}
  Members(const json::value& value, std::string_view name)
      : Members(as(&value, json::kind::object, name).get_object()) {}

  bool has(std::string_view name) const { return object_->contains(name); }
  std::string_view text(std::string_view name) const {
    return get(name, json::kind::string).get_string();
  }
  std::string_view text_or_empty(std::string_view name) const {
    return has(name) ? text(name) : "";
  }
  bool flag(std::string_view name) const {
    return has(name) && get(name, json::kind::bool_).get_bool();
  }
  std::int64_t count(std::string_view name) const {
    const json::value* value = object_->if_contains(name);
    boost::system::error_code error;
    const auto number = value == nullptr ? -1 : value->to_number<std::int64_t>(error);
    if (error || number < 0) throw InputError(fmt::format("'{}' is not a count", name));
    return number;
  }
  const json::array& list(std::string_view name) const {
    return get(name, json::kind::array).get_array();
  }
  std::vector<std::string_view> texts(std::string_view name) const {
    std::vector<std::string_view> texts;
    for (const json::value& item : list(name)) {
      texts.emplace_back(as(&item, json::kind::string, name).get_string());
    }
    return texts;
  }
  const json::object& object(std::string_view name) const {
    return get(name, json::kind::object).get_object();
  }
  std::string project() const {
    return text("project").empty() ? "" : parse_project(text("project"));
  }

 private:
  const json::value& get(std::string_view name, json::kind kind) const {
    return as(object_->if_contains(name), kind, name);
  }

  const json::object* object_;
};

History read_history(const Members& test) {
  const Outcome last = parse_outcome(test.text("outcome"));
  const std::int64_t passes = std::min(test.count("passes"), max_passes);
  if ((last == Outcome::passed) != (passes > 0)) {
    throw InputError("'passes' does not fit 'outcome'");
  }
  return {.last = last,
          .passes = static_cast<std::uint32_t>(passes),
          .broken = test.flag("broken") || last > Outcome::passed,
          .flaky = test.flag("flaky")};
}

// Reads the observations of one document. What several of them have alike is held once.
class ObservationReader {
 public:
  // A fault waits until the document's kind and format are known, which say more.
  void add_test(const json::value& item) {
    if (!fault_.empty()) return;
    try {
      const Members members(item, "tests");
      TestEvidence added{read_test(members), read_history(members)};
      if (!names_.insert(added.test->name).second) {
        throw InputError(fmt::format("{} is there twice", quote(members.text("name"))));
      }
      lists_.back().push_back(std::move(added));
    } catch (const InputError& error) {
      fault_ = fmt::format("test {}: {}", lists_.back().size() + 1, error.what());
    }
  }

  std::size_t end_tests() {
    names_ = {};
    lists_.emplace_back();
    return lists_.size() - 2;
  }

  Observation read(const Members& members) {
    if (!fault_.empty()) throw InputError(fault_);
    const std::vector<std::string_view> keys = members.texts("listed");
    auto& listed = listings_[keys];
    if (!listed) listed = std::make_shared<SelectionKeys>(keys.begin(), keys.end());
    return {.binary = std::string(members.text("binary")),
            .facts = parse_facts(members.object("device")),
            .tests = std::move(lists_.at(members.list("tests").at(0).as_uint64())),
            .listed = listed};
  }

 private:
  std::shared_ptr<const KnownTest> read_test(const Members& members) {
    KnownTest test{utf8_to_latin1(members.text("name")),
                   utf8_to_latin1(members.text_or_empty("type_param")),
                   utf8_to_latin1(members.text_or_empty("value_param")), members.flag("param_cut")};
    auto& last = last_by_name_[test.name];
    if (!last || *last != test) last = std::make_shared<KnownTest>(std::move(test));
    return last;
  }

  std::vector<std::vector<TestEvidence>> lists_{1};  // the last is being read
  std::unordered_set<std::string_view> names_;       // in it
  std::unordered_map<std::string, std::shared_ptr<const KnownTest>> last_by_name_;
  std::map<std::vector<std::string_view>, std::shared_ptr<const SelectionKeys>> listings_;
  std::string fault_;
};

struct DocumentKind {
  std::string_view name;
  std::string_view words;
  std::size_t depth_of_tests;
};

auto read_document(const TextSource& text, std::string_view origin, const DocumentKind& kind,
                   const auto& read) {
  ObservationReader reader;
  boost::system::error_code error;
  const json::value document =
      parse_without({"tests", kind.depth_of_tests, [&] { return reader.end_tests(); },
                     [&](const json::value& item) { reader.add_test(item); }},
                    text, error);
  try {
    if (error) throw InputError(fmt::format("it is not whole UTF-8 JSON ({})", error.message()));
    const Members members(document, "the document");
    if (members.text_or_empty("kind") != kind.name) {
      throw InputError(fmt::format("its 'kind' is not \"{}\"", kind.name));
    }
    if (const auto format = members.count("format"); format != evidence_format) {
      throw InputError(fmt::format("it has format {}, which needs a newer skipbook", format));
    }
    return read(members, reader);
  } catch (const InputError& fault) {
    throw InputError(fmt::format("{} is not {}: {}", origin, kind.words, fault.what()));
  }
}

}  // namespace

Facts parse_facts(const json::object& object) {
  const Members members(object);
  Facts facts;
  if (members.has("backend")) facts.backend = parse_backend(members.text("backend"));
  if (members.has("arch")) facts.arch = Arch::parse(members.text("arch"));
  if (members.has("rocm")) facts.rocm = Version::parse(members.text("rocm"));
  if (members.has("cuda")) facts.cuda = Version::parse(members.text("cuda"));
  if (members.has("gpus")) facts.gpus = members.count("gpus");
  if (members.has("memory")) facts.memory = members.count("memory");
  if (members.has("os")) facts.os = parse_os(members.text("os"));
  if (members.has("labels")) {
    std::vector<std::string>& labels = facts.labels.emplace();
    for (const std::string_view label : members.texts("labels")) {
      labels.push_back(parse_label(label));
    }
  }
  return facts;
}

bool looks_like_audit(std::string_view start) {
  std::string bare(without_byte_order_mark(start).substr(0, 256));
  std::erase_if(bare, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return bare.starts_with(R"({"kind":"audit")");
}

Audit parse_audit(std::string_view json, std::string_view origin) {
  const TextSource text = [&](const TextSink& sink) { sink(without_byte_order_mark(json)); };
  constexpr DocumentKind kind{"audit", "what `skipbook audit --json` prints", 1};
  return read_document(text, origin, kind, [](const Members& members, ObservationReader& reader) {
    return Audit{.id = std::string(members.text("id")),
                 .started = members.count("started"),
                 .project = members.project(),
                 .revision = parse_revision(members.text("revision")),
                 .interrupted = members.flag("interrupted"),
                 .observation = reader.read(members)};
  });
}

Evidence parse_evidence(const TextSource& json, std::string_view origin) {
  constexpr DocumentKind kind{"evidence", "evidence", 3};
  return read_document(json, origin, kind, [](const Members& members, ObservationReader& reader) {
    Evidence evidence{.project = members.project(), .all_binaries = members.flag("all_binaries")};
    for (const json::value& item : members.list("observations")) {
      evidence.observations.push_back(reader.read({item, "observations"}));
    }
    return evidence;
  });
}

}  // namespace skipbook
