#include "core/review/rule_changes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <unordered_map>

#include "core/rules/issue.h"
#include "core/rules/rule_set.h"
#include "core/snapshot/snapshot.h"

namespace skipbook {
namespace {

namespace json = boost::json;

// The order of a list never counts.
std::string text_of(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  std::vector<std::string> parts;
  if (const json::object* object = value.if_object()) {
    for (const auto& member : *object) {
      parts.push_back(
          fmt::format("{}: {}", std::string_view(member.key()), text_of(member.value())));
    }
    return fmt::format("{{{}}}", fmt::join(parts, "; "));
  }
  for (const json::value& item : value.as_array()) {
    // One value with a comma in it must not read as two, or a change between them would be lost.
    const bool needs_quotes =
        item.is_string() && item.get_string().find_first_of(",;{}\"") != json::string::npos;
    parts.push_back(needs_quotes ? json::serialize(item) : text_of(item));
  }
  std::ranges::sort(parts);
  return fmt::format("{}", fmt::join(parts, ", "));
}

// By way of the snapshot's form, which has every key that a rule can have.
std::vector<KeyChange> compare_keys(const Rule* before, const Rule* after, bool with_id) {
  std::vector<KeyChange> keys;
  for (const auto& [rule, side] :
       {std::pair(after, &KeyChange::after), std::pair(before, &KeyChange::before)}) {
    if (rule == nullptr) continue;
    const json::value written = json::parse(rule_json(*rule));
    for (const auto& member : written.as_object()) {
      const std::string name(member.key());
      const auto found = std::ranges::find(keys, name, &KeyChange::key);
      KeyChange& key = found == keys.end() ? keys.emplace_back(KeyChange{.key = name}) : *found;
      key.*side = text_of(member.value());
    }
  }
  std::erase_if(keys, [&](const KeyChange& key) {
    return key.before == key.after || key.key == "source" || (key.key == "id" && !with_id);
  });
  return keys;
}

std::string pattern_lines(const Rule& rule) {
  std::vector<std::string_view> patterns;
  for (const Glob& glob : rule.when.test) patterns.push_back(glob.text());
  std::ranges::sort(patterns);
  return fmt::format("{}\n", fmt::join(patterns, "\n"));
}

std::string words_of(const Rule& rule) { return rule.issue + "\n" + rule.reason; }

// What shows two rules to be the same one, the surest first. An empty text shows nothing.
constexpr auto likenesses = std::to_array<std::string (*)(const Rule&)>({
    [](const Rule& rule) { return content_of(rule) + rule.id; },
    content_of,
    [](const Rule& rule) { return rule.id; },
    [](const Rule& rule) { return pattern_lines(rule) + words_of(rule); },
    words_of,
    pattern_lines,
    [](const Rule& rule) { return rule.issue == untracked_issue ? std::string() : rule.issue; },
});

using Rules = std::vector<const Rule*>;

// For each new rule, its old self. `before` is left with those that are gone.
std::unordered_map<const Rule*, const Rule*> pair_rules(Rules& before, Rules after) {
  std::unordered_map<const Rule*, const Rule*> old_selves;
  for (const auto likeness : likenesses) {
    std::unordered_map<std::string, std::array<std::vector<const Rule**>, 2>> alike;
    for (Rules* side : {&before, &after}) {
      for (const Rule*& rule : *side) {
        const std::string text = likeness(*rule);
        if (text.empty()) continue;
        const auto key = fmt::format("{} {} {}", rule->project, name_of(rule->backend), text);
        alike[key].at(side == &before ? 0 : 1).push_back(&rule);
      }
    }
    for (const auto& [text, sides] : alike) {
      if (sides[0].size() != 1 || sides[1].size() != 1) continue;
      old_selves.emplace(std::exchange(*sides[1][0], nullptr),
                         std::exchange(*sides[0][0], nullptr));
    }
    std::erase(before, nullptr);
    std::erase(after, nullptr);
  }
  return old_selves;
}

}  // namespace

bool RuleChange::affects_runs() const {
  constexpr std::array<std::string_view, 5> words{"id", "reason", "issue", "owner", "review_by"};
  return std::ranges::any_of(
      keys, [&](const KeyChange& key) { return std::ranges::count(words, key.key) == 0; });
}

bool RuleChange::is_newly_untracked() const {
  return after != nullptr && after->issue == untracked_issue &&
         (before == nullptr || before->issue != untracked_issue || affects_runs());
}

std::vector<RuleChange> compare_rules(std::span<const Rule* const> before,
                                      std::span<const Rule* const> after) {
  Rules gone(before.begin(), before.end());
  auto old_selves = pair_rules(gone, {after.begin(), after.end()});
  std::vector<RuleChange> changes;
  for (const Rule* rule : after) {
    const Rule* old = old_selves[rule];
    // A derived id follows the selection, so it is news only where nothing else has changed.
    const bool same = old != nullptr && content_of(*old) == content_of(*rule);
    if (same && (old->id == rule->id || (!old->id_is_stated && !rule->id_is_stated))) continue;
    changes.push_back({old, rule, compare_keys(old, rule, same)});
  }
  for (const Rule* rule : gone)
    changes.push_back({rule, nullptr, compare_keys(rule, nullptr, false)});
  return changes;
}

}  // namespace skipbook
