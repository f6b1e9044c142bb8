#include "core/manifest/read_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "core/base/text.h"
#include "core/rules/issue.h"

namespace skipbook {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t max_dtype_aliases = 64;

std::string parse_id(std::string_view text) {
  if (text.size() > 100 ||
      lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") !=
          std::string::npos ||
      text.starts_with('.')) {
    throw InputError(
        fmt::format("{} is not an id; use up to 100 letters, digits and _ . -", quote(text)));
  }
  return std::string(text);
}

std::string parse_date(std::string_view text) {
  const auto number = [&](std::size_t at, std::size_t digits) {
    return static_cast<int>(parse_count(text.substr(at, digits)).value_or(0));
  };
  if (text.size() != 10 || text[4] != '-' || text[7] != '-' || number(0, 4) == 0 ||
      !(std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2)).ok()) {
    throw InputError(fmt::format("{} is not a date; write it as YYYY-MM-DD", quote(text)));
  }
  return std::string(text);
}

// The keys of a rule that select nothing.
struct TextKey {
  std::string_view name;
  void (*take)(Rule&, std::string_view);
};
using Text = std::string_view;
constexpr auto text_keys = std::to_array<TextKey>({
    {"action", [](Rule& rule, Text text) { rule.action = parse_action(text); }},
    {"fails_with", [](Rule& rule, Text text) { rule.fails_with.emplace(std::string(text)); }},
    {"reason", [](Rule& rule, Text text) { rule.reason = text; }},
    {"issue", [](Rule& rule, Text text) { rule.issue = parse_issue(text); }},
    {"id", [](Rule& rule, Text text) { rule.id = parse_id(text); }},
    {"owner", [](Rule& rule, Text text) { rule.owner = text; }},
    {"review_by", [](Rule& rule, Text text) { rule.review_by = parse_date(text); }},
});

std::vector<std::string_view> key_names(bool in_unless) {
  std::vector<std::string_view> names;
  for (const ConditionKey& key : condition_keys()) names.push_back(key.name);
  if (in_unless) return names;
  names.emplace_back("unless");
  for (const TextKey& key : text_keys) names.push_back(key.name);
  return names;
}

// Such a key could never hold, so the rule would be lost or, in `unless`, wider than it looks.
void check_backend(const Conditions& conditions, std::string_view key, Backend backend) {
  std::optional<Backend> needed;
  if (key == "arch") needed = conditions.arch.back().backend();
  if (key == "rocm") needed = Backend::hip;
  if (key == "cuda") needed = Backend::cuda;
  if (needed && *needed != backend) {
    throw InputError(fmt::format(
        "this {} is for the backend {}, but the manifest is for {}; move "
        "the rule to a {} manifest",
        key == "arch" ? key : "key", name_of(*needed), name_of(backend), name_of(*needed)));
  }
}

bool read_condition(const NodeReader& reader, const YamlNode::Entry& entry, Conditions& conditions,
                    std::optional<Backend> backend) {
  const ConditionKey* key = find_condition_key(entry.key->text);
  if (key == nullptr) return false;
  const auto add = [&](std::string_view text) {
    key->add(conditions, text);
    if (backend) check_backend(conditions, key->name, *backend);
  };
  switch (key->form) {
    case ConditionKey::Form::range:
      reader.one(entry, std::ref(add));
      break;
    case ConditionKey::Form::globs:
      reader.each(entry, std::ref(add));
      break;
    case ConditionKey::Form::words:
      reader.each(entry, [&](std::string_view text) {
        for (const std::string_view word : split(text, ',')) add(word);
      });
      break;
  }
  return true;
}

void read_unless(const NodeReader& reader, const YamlNode::Entry& entry, Rule& rule,
                 std::optional<Backend> backend) {
  const YamlNode& value = *entry.value;
  if (value.kind == Kind::scalar) {
    return reader.source().report(
        value.begin, "'unless' takes a map such as {arch: gfx942}, or a list of such maps");
  }
  if (value.items.empty() && value.entries.empty()) return reader.report_empty(*entry.key);
  for (const YamlNode* item : value.items) read_unless(reader, {entry.key, item}, rule, backend);
  if (value.kind != Kind::map) return;
  Conditions& conditions = rule.unless.emplace_back();
  for (const YamlNode::Entry& inner : value.entries) {
    if (!read_condition(reader, inner, conditions, backend)) {
      reader.report_unknown_key(*inner.key, key_names(true));
    }
  }
}

bool matches_every_name(const Glob& glob) {
  return glob.text().find_first_not_of("*?.") == std::string::npos && glob.matches("Suite.Name") &&
         glob.matches("Prefix/Suite.LongerName/0");
}

bool selects_everything(const Rule& rule) {
  const Conditions& when = rule.when;
  if (!rule.unless.empty() || std::ranges::none_of(when.test, matches_every_name)) return false;
  const auto is_open = [](const auto& values) {
    return values.empty() || std::ranges::any_of(values, [](auto& v) { return v.is_universal(); });
  };
  const bool any_os = when.os.empty() || (std::ranges::count(when.os, Os::linux_os) > 0 &&
                                          std::ranges::count(when.os, Os::windows) > 0);
  return when.param.empty() && when.dtype.empty() && when.labels.empty() && any_os &&
         is_open(when.arch) && is_open(when.rocm) && is_open(when.cuda) && is_open(when.gpus) &&
         is_open(when.memory);
}

void check_required_keys(SourceText& source, const YamlNode& map, const Rule& rule) {
  const auto require = [&](std::string_view key, std::string_view hint) {
    if (map.find(key) != nullptr) return;
    source.report(map.begin, fmt::format("this rule has no '{}'; {}", key, hint));
  };
  require("test", "name the tests with a pattern such as \"Suite.*\", or remove a stray dash");
  require("reason", "say why the tests are skipped");
  if (rule.action != Action::unsupported) {
    require("issue", "link the bug, write `untracked`, or use `action: unsupported`");
  }
}

}  // namespace

bool read_scope_key(const NodeReader& reader, const YamlNode::Entry& entry, Rule& rule) {
  const std::string& key = entry.key->text;
  if (key == "backend") {
    reader.one(entry, [&](std::string_view text) { rule.backend = parse_backend(text); });
  } else if (key == "project") {
    reader.one(entry, [&](std::string_view text) { rule.project = parse_project(text); });
  } else if (key != "dtype_aliases") {
    return false;
  } else if (entry.value->kind != Kind::map || entry.value->entries.size() > max_dtype_aliases) {
    reader.source().report(entry.key->begin,
                           fmt::format("'dtype_aliases' takes a map of up to {} spellings, such as "
                                       "`unsigned short: bf16`",
                                       max_dtype_aliases));
  } else {
    DtypeAliases aliases;
    for (const YamlNode::Entry& alias : entry.value->entries) {
      reader.one(alias, [&](std::string_view text) {
        const std::string_view spelling = trim(alias.key->text);
        if (spelling.empty() || spelling.size() > 200) {
          throw InputError("a dtype's spelling must be 1 to 200 characters");
        }
        aliases.emplace(spelling, parse_dtype(text));
      });
    }
    if (!aliases.empty()) rule.dtype_aliases = std::make_shared<DtypeAliases>(std::move(aliases));
  }
  return true;
}

bool read_rule(const NodeReader& reader, const YamlNode& map, Rule& rule, bool scope_is_sure) {
  SourceText& source = reader.source();
  if (map.kind != Kind::map) {
    source.report(map.begin, "a rule is a map with 'test', 'reason' and 'issue'");
    return false;
  }
  const std::size_t reports_before = source.reports();
  const auto backend = scope_is_sure ? std::optional(rule.backend) : std::nullopt;
  for (const YamlNode::Entry& entry : map.entries) {
    const auto* key = std::ranges::find(text_keys, entry.key->text, &TextKey::name);
    if (key != text_keys.end()) {
      reader.one(entry, [&](std::string_view text) { key->take(rule, text); });
    } else if (entry.key->text == "unless") {
      read_unless(reader, entry, rule, backend);
    } else if (!read_condition(reader, entry, rule.when, backend)) {
      reader.report_unknown_key(*entry.key, key_names(false));
    }
  }
  rule.id_is_stated = !rule.id.empty();
  if (source.reports() == reports_before) {  // else these would only echo the first mistake
    if (rule.fails_with && !runs_test(rule.action)) {
      source.report(map.find("fails_with")->begin,
                    "'fails_with' needs `action: flaky` or `action: xfail`");
    }
    if (selects_everything(rule)) {
      source.report(map.find("test")->begin,
                    "this rule covers every test on every device; narrow 'test', or add 'arch'");
    }
  }
  check_required_keys(source, map, rule);
  return source.reports() == reports_before;
}

}  // namespace skipbook
