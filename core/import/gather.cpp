#include "core/import/gather.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace skipbook {
namespace {

// The same for rules that select the same but for the values of `ignored`. Whether that key is
// there still counts, since no value means any.
std::string selection_of(const Rule& rule, std::string_view ignored = "") {
  std::string text;
  for (const ConditionKey& key : condition_keys()) {
    std::vector<std::string> values = key.values(rule.when);
    if (key.name == ignored && !values.empty()) values = {"*"};
    std::ranges::sort(values);
    for (const std::string& value : values) text.append(value).append("\t");
    text += '\n';
  }
  return text;
}

// Keeps the first rule of each likeness, in place, since there can be 200,000. `take` is shown each
// rule in turn, with the position of the one that is kept for it.
void fold(std::vector<Rule>& rules, const auto& likeness, const auto& take) {
  std::unordered_map<std::string, std::size_t> positions;
  for (Rule& rule : rules) {
    const auto [position, is_new] = positions.try_emplace(likeness(rule), positions.size());
    Rule& kept = rules[position->second];
    if (is_new) std::swap(kept, rule);
    take(position->second, is_new ? kept : rule);
  }
  rules.resize(positions.size());
}

// Joins the rules that differ in nothing but one key.
void join_on(std::string_view name, std::vector<Rule>& rules) {
  const ConditionKey& key = *find_condition_key(name);
  const auto likeness = [&](const Rule& rule) {
    return fmt::format("{}{}\n{}", selection_of(rule, name), rule.issue, rule.reason);
  };
  std::unordered_set<std::string> present;
  fold(rules, likeness, [&](std::size_t position, const Rule& rule) {
    Rule& kept = rules[position];
    for (const std::string& value : key.values(rule.when)) {
      const bool is_new = present.insert(fmt::format("{} {}", position, value)).second;
      if (is_new && &rule != &kept) key.add(kept.when, value);
    }
  });
}

// A pattern that is listed twice is kept once, with what either place says about it.
void drop_repeats(std::vector<Rule>& rules) {
  const auto likeness = [](const Rule& rule) { return selection_of(rule); };
  fold(rules, likeness, [&](std::size_t position, const Rule& rule) {
    Rule& kept = rules[position];
    if (kept.reason.empty()) kept.reason = rule.reason;
    if (kept.issue.empty()) kept.issue = rule.issue;
  });
}

}  // namespace

Rule rule_of(SkipList::Entry entry) {
  return {.when = {.test = {std::move(entry.test)},
                   .arch = std::move(entry.scope.arch),
                   .os = std::move(entry.scope.os),
                   .labels = std::move(entry.scope.labels)},
          .reason = std::move(entry.remark.reason),
          .issue = std::move(entry.remark.issue)};
}

std::vector<Rule> gather_rules(std::deque<SkipList::Entry> entries) {
  std::vector<Rule> rules;
  rules.reserve(entries.size());
  for (; !entries.empty(); entries.pop_front())
    rules.push_back(rule_of(std::move(entries.front())));
  drop_repeats(rules);
  join_on("labels", rules);
  join_on("arch", rules);
  drop_repeats(rules);
  join_on("test", rules);
  rules.shrink_to_fit();
  return rules;
}

}  // namespace skipbook
