#include "core/manifest/node_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/base/text.h"
#include "core/rules/conditions.h"

namespace skipbook {

using Kind = YamlNode::Kind;

void NodeReader::one(const YamlNode::Entry& entry, const Take& take) const {
  const YamlNode& value = *entry.value;
  if (value.kind == Kind::list || value.kind == Kind::map) {
    return source_->report(
        value.begin,
        fmt::format("{} takes text here, not a {}; write one value, quoted if it holds "
                    "punctuation",
                    quote(entry.key->text), value.kind == Kind::list ? "list" : "map"));
  }
  std::string retyped;
  std::string_view text = value.text;
  if (text.find("\u00a0") != std::string_view::npos) {  // what pasting from a web page leaves
    text = retyped = boost::algorithm::replace_all_copy(value.text, "\u00a0", " ");
  }
  if (value.kind == Kind::null || trim(text).empty()) return report_empty(*entry.key);
  check_nothing_swallowed(entry);
  try {
    take(trim(text));
  } catch (const InputError& error) {
    source_->report(value.begin, error.what());
  }
}

void NodeReader::each(const YamlNode::Entry& entry, const Take& take) const {
  if (entry.value->kind != Kind::list) return one(entry, take);
  if (entry.value->items.empty()) return report_empty(*entry.key);
  for (const YamlNode* item : entry.value->items) each({entry.key, item}, take);
}

// A key indented too far under a long text becomes part of it, and the rule would be wider.
void NodeReader::check_nothing_swallowed(const YamlNode::Entry& entry) const {
  const YamlNode& value = *entry.value;
  const std::uint32_t last = value.end.column == 1 ? value.end.line - 1 : value.end.line;
  for (std::uint32_t number = value.begin.line + 1; number <= last && value.end.line > 0;
       ++number) {
    std::string_view line = source_->line(number);
    const std::size_t indent = std::min(line.size(), line.find_first_not_of(" -"));
    line.remove_prefix(indent);
    const std::string_view word = line.substr(0, line.find(':'));
    const bool is_key = word == "unless" || word == "action" || word == "fails_with" ||
                        find_condition_key(word) != nullptr;
    if (is_key && word.size() < line.size()) {
      source_->report({number, static_cast<std::uint32_t>(indent + 1)},
                      fmt::format("{} is inside the text of {}; indent it less to make it a key, "
                                  "or reword the line",
                                  quote(word), quote(entry.key->text)));
    }
  }
}

void NodeReader::report_unknown_key(const YamlNode& key,
                                    std::span<const std::string_view> known) const {
  source_->report(key.begin,
                  fmt::format("unknown key {}; {}", quote(key.text), choice_hint(key.text, known)));
}

void NodeReader::report_empty(const YamlNode& key) const {
  const std::string_view line = source_->line(key.begin.line);
  const auto rest = line.substr(std::min(line.size(), key.begin.column + key.text.size()));
  const char* hint = "give it a value or remove it, since empty never means any";
  if (trim(rest).starts_with('#')) {
    hint = key.text == "issue" ? "in YAML a # starts a comment: quote it, with its repository, as "
                                 "in \"owner/repo#123\""
                               : "in YAML a # starts a comment: quote the value";
  } else if (trim(rest).starts_with('>')) {
    hint = "in YAML a > starts a block of text: quote the value, as in \">1\"";
  } else if (key.text == "skips") {
    hint = "write `skips: []` for a manifest without rules";
  } else if (key.text == "reason" || key.text == "issue" || key.text == "test") {
    hint = "give it a value";
  }
  source_->report(key.begin, fmt::format("{} is empty; {}", quote(key.text), hint));
}

}  // namespace skipbook
