#include "core/review/name_matches.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/match/glob_index.h"
#include "core/review/suites.h"

namespace skipbook {
namespace {

bool has_index(std::string_view name) { return without_indexes(name) != name; }

// `/1*` can be the start of a name such as `128x128`, so only the test that it matches can tell.
bool ends_in_loose_index(std::string_view pattern, std::string_view name) {
  const auto last_part = [](std::string_view text) { return text.substr(text.rfind('/') + 1); };
  pattern = pattern.substr(0, pattern.find_last_not_of("*?") + 1);
  return has_index(pattern) && parse_count(last_part(pattern)) && parse_count(last_part(name));
}

std::string advice(const Glob& pattern, const InventoryTest* test) {
  const std::string wider = without_indexes(pattern.text());
  if (test != nullptr && wider != pattern.text() && !test->view.param_cut) {
    const std::string_view param = test->view.param();
    if (!param.empty() && param.size() <= longest_quote && is_stable_param(param)) {
      return fmt::format("write the test {} with the param {}", quote(wider), quote(param));
    }
  }
  return "select the value with `param` or `dtype` instead";
}

}  // namespace

std::vector<const Glob*> patterns_of(const Rule& rule) {
  std::vector<const Glob*> patterns;
  for (const Glob& glob : rule.when.test) patterns.push_back(&glob);
  for (const Conditions& exemption : rule.unless) {
    for (const Glob& glob : exemption.test) patterns.push_back(&glob);
  }
  return patterns;
}

NameMatches::NameMatches(std::span<const Rule* const> rules, std::span<const GivenTests> given) {
  for (const GivenTests& input : given) {
    std::vector<GlobIndex::Item> items;
    for (const Rule* rule : rules) {
      if (!input.may_be_for(*rule)) continue;
      for (const Glob* glob : patterns_of(*rule)) {
        if (!first_.contains(glob))
          items.push_back({glob, static_cast<std::uint32_t>(items.size())});
      }
    }
    // A pattern is wanted only until it has matched, so the index is thinned out now and then.
    GlobIndex index(items);
    std::size_t repeats = 0;
    for (std::size_t position = 0; position < input.tests.size(); ++position) {
      for (const std::uint32_t item : index.find(input.tests[position].name())) {
        if (!first_.try_emplace(items[item].glob, Match{&input.tests, position}).second) ++repeats;
      }
      if (repeats < 1000 * items.size() + 1) continue;
      std::erase_if(items, [&](const auto& item) { return first_.contains(item.glob); });
      for (std::uint32_t i = 0; i < items.size(); ++i) items[i].value = i;
      index = GlobIndex(items);
      repeats = 0;
    }
  }
}

const InventoryTest* NameMatches::first(const Glob& pattern) const {
  const auto found = first_.find(&pattern);
  return found == first_.end() ? nullptr : &(*found->second.tests)[found->second.position];
}

// `Run/64` is no index if 64 is its value and it does not stand 64 places after `Run/0`.
bool NameMatches::is_named_for_value(const Glob& pattern) const {
  const InventoryTest* test = first(pattern);
  if (test == nullptr || has_index(test->suite())) return false;
  const std::string_view stem = test->name().substr(0, test->name().rfind('/') + 1);
  const auto number = parse_count(test->view.value_param);
  if (!number || test->name().substr(stem.size()) != test->view.value_param) return false;
  const auto& [tests, position] = first_.at(&pattern);
  return *number > position || (*tests)[position - *number].name() != fmt::format("{}0", stem);
}

void NameMatches::find_indexes(const Rule& rule, std::vector<Finding>& findings) const {
  for (const Glob* pattern : patterns_of(rule)) {
    const InventoryTest* test = first(*pattern);
    const std::string& text = pattern->text();
    if (!has_index(text) && (test == nullptr || !ends_in_loose_index(text, test->name()))) continue;
    if (is_named_for_value(*pattern)) continue;
    findings.push_back(
        {&rule, Finding::Level::warning, "index",
         fmt::format("{} rests on a parameter's index, which can shift when a value is added; {}",
                     quote(text), advice(*pattern, test))});
    return;
  }
}

}  // namespace skipbook
