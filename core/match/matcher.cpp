#include "core/match/matcher.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace skipbook {
namespace {

// How many rules use each glob.
class Crowds {
 public:
  void add(const std::vector<Glob>& globs) {
    for (const Glob& glob : globs) ++counts_[glob.text()];
  }
  std::size_t largest(const std::vector<Glob>& globs) {
    std::size_t most = 0;
    for (const Glob& glob : globs) most = std::max(most, counts_[glob.text()]);
    return most;
  }

 private:
  std::unordered_map<std::string_view, std::size_t> counts_;
};

std::unique_ptr<GlobIndex> index_exemptions(const Rule& rule) {
  constexpr std::size_t short_list = 8;
  std::vector<GlobIndex::Item> items;
  for (std::uint32_t i = 0; i < rule.unless.size(); ++i) {
    for (const Glob& glob : rule.unless[i].test) items.push_back({&glob, i});
  }
  return items.size() > short_list ? std::make_unique<GlobIndex>(items) : nullptr;
}

}  // namespace

bool comes_before(const Hit& a, const Hit& b) {
  return std::tie(b.truth, a.rule->action, a.rule->id) <
         std::tie(a.truth, b.rule->action, b.rule->id);
}

Matcher::Matcher(const std::vector<const Rule*>& rules, Facts facts) : facts_(std::move(facts)) {
  Subject any_test(facts_);
  for (const Rule* rule : rules) {
    if (applies(*rule, any_test) == Truth::no) continue;
    Entry entry{
        .rule = rule, .for_run = has_backend(*rule, facts_), .settled = rule->unless.empty()};
    for (const ConditionKey& key : condition_keys()) {
      const Truth truth = key.holds(rule->when, any_test);
      if (!key.about_test) {
        entry.for_run = both(entry.for_run, truth);
      } else if (key.name != "test" && truth != Truth::yes) {
        entry.settled = false;
      }
    }
    entry.exemptions = index_exemptions(*rule);
    entries_.push_back(std::move(entry));
  }
  index_entries();
}

// Parameters are long, so they are searched only where many rules differ in nothing else.
void Matcher::index_entries() {
  constexpr std::size_t small_crowd = 4;
  Crowds names;
  Crowds params;
  for (const Entry& entry : entries_) {
    if (entry.rule->when.param.empty()) continue;
    names.add(entry.rule->when.test);
    params.add(entry.rule->when.param);
  }
  std::vector<GlobIndex::Item> name_items;
  std::vector<GlobIndex::Item> param_items;
  std::vector<GlobIndex::Item> cut_items;
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const Conditions& when = entries_[i].rule->when;
    if (!when.param.empty() &&
        names.largest(when.test) > std::max(small_crowd, params.largest(when.param))) {
      for (const Glob& glob : when.param) param_items.push_back({&glob, i});
      for (const Glob& glob : when.test) cut_items.push_back({&glob, i});
    } else {
      for (const Glob& glob : when.test) name_items.push_back({&glob, i});
    }
  }
  by_name_ = GlobIndex(name_items);
  by_param_ = GlobIndex(param_items);
  by_name_if_cut_ = GlobIndex(cut_items);
  searches_params_ = !param_items.empty();
}

Truth Matcher::is_exempt(Entry& entry, Subject& subject) {
  if (!entry.exemptions) return skipbook::is_exempt(*entry.rule, subject);
  Truth exempt = Truth::no;
  for (const Conditions& exemption : entry.rule->unless) {
    if (exemption.test.empty()) exempt = either(exempt, holds(exemption, subject));
  }
  for (const std::uint32_t i : entry.exemptions->find(subject.test()->name)) {
    Truth truth = Truth::yes;
    for (const ConditionKey& key : condition_keys()) {
      if (key.name != "test") truth = both(truth, key.holds(entry.rule->unless[i], subject));
    }
    exempt = either(exempt, truth);
  }
  return exempt;
}

void Matcher::try_entry(std::uint32_t index, Subject& subject, bool name_matches) {
  Entry& entry = entries_[index];
  if (std::exchange(entry.last_tried, tests_seen_) == tests_seen_) return;
  Truth truth = entry.for_run;
  if (!entry.settled) {
    subject.use_aliases(entry.rule->dtype_aliases.get());
    for (const ConditionKey& key : condition_keys()) {
      if (!key.about_test || (name_matches && key.name == "test")) continue;
      truth = both(truth, key.holds(entry.rule->when, subject));
      if (truth == Truth::no) return;
    }
    truth = both(truth, negation(is_exempt(entry, subject)));
  }
  if (truth != Truth::no) hits_.push_back({entry.rule, truth});
}

std::span<const Hit> Matcher::match(const TestView& test) {
  hits_.clear();
  ++tests_seen_;
  Subject subject(facts_, &test);
  for (const std::uint32_t index : by_name_.find(test.name)) try_entry(index, subject, true);
  if (test.param_cut) {
    for (const std::uint32_t index : by_name_if_cut_.find(test.name))
      try_entry(index, subject, true);
  } else if (searches_params_) {
    for (const std::string_view param : {test.type_param, test.value_param}) {
      for (const std::uint32_t index : by_param_.find(param)) try_entry(index, subject, false);
    }
  }
  std::ranges::sort(hits_, comes_before);
  return hits_;
}

std::vector<const Rule*> rules_for_project(std::span<const Rule> rules, std::string_view project) {
  std::vector<const Rule*> chosen;
  for (const Rule& rule : rules) {
    if (is_for_project(rule, project)) chosen.push_back(&rule);
  }
  return chosen;
}

}  // namespace skipbook
