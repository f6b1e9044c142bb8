#include "core/review/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/base/text.h"
#include "core/review/coverage.h"
#include "core/review/name_matches.h"
#include "core/review/near_name.h"
#include "core/review/slips.h"

namespace skipbook {
namespace {

using Level = Finding::Level;
using Rules = std::vector<const Rule*>;

// Names the first key of a rule that keeps it from a test that it names.
std::string obstacle(const Rule& rule, const InventoryTest& test) {
  const Facts none;
  Subject subject(none, &test.view);
  subject.use_aliases(rule.dtype_aliases.get());
  for (const ConditionKey& key : condition_keys()) {
    if (!key.about_test || key.holds(rule.when, subject) == Truth::yes) continue;
    const std::string actual = key.actual(subject);
    if (actual.empty()) return fmt::format("shows no {}", key.name);
    return fmt::format("has the {} {}", key.name, quote(actual));
  }
  return "is exempt under `unless`";
}

class TestsCheck {
 public:
  TestsCheck(const Rules& rules, const NameMatches& names, const Scope& scope,
             std::span<const GivenTests> given, const ProgressCallback& progress)
      : given_(given), names_(&names), coverage_(rules, scope, given, progress) {
    for (const Rule* rule : rules) {
      if (!rule->project.empty()) projects_.insert(rule->project);
      backends_[rule->project].insert(rule->backend);
    }
    count_inventory();
  }

  // Returns whether it has spoken of the patterns that match nothing.
  bool check(const Rule& rule, std::vector<Finding>& findings) {
    if (std::ranges::none_of(given_, [&](const auto& input) { return input.may_be_for(rule); })) {
      set_aside();
      return false;
    }
    const bool is_sure =
        std::ranges::any_of(given_, [&](const auto& input) { return is_surely_for(input, rule); });
    if (!coverage_.can_hit(rule)) return report_dead(rule, is_sure, findings);
    add_hits(rule);
    if (!is_sure) return false;
    for (const Glob* pattern : patterns_of(rule)) {
      if (names_->first(*pattern) != nullptr) continue;
      findings.push_back({&rule, Level::warning, "dead-pattern",
                          fmt::format("the pattern {} matches nothing{}", quote(pattern->text()),
                                      near_hint(*pattern))});
    }
    // A pattern that matches nothing here may have tests elsewhere that nothing else covers.
    const bool all_match =
        std::ranges::all_of(rule.when.test, [&](const Glob& glob) { return names_->first(glob); });
    if (const Rule* other = all_match ? coverage_.hider_of(rule) : nullptr) {
      findings.push_back(
          {&rule, Level::error, "hidden",
           fmt::format("this rule is hidden by {} ({}), which hits all of its tests wherever it "
                       "applies",
                       printable(other->source.text()), name_of(other->action))});
    }
    return true;
  }

  void set_aside() { ++result_.other_rules; }
  TestsChecked finish() && { return std::move(result_); }

 private:
  // What the tests leave unsaid is sure only if the rules leave no choice.
  bool is_surely_for(const GivenTests& input, const Rule& rule) {
    if (!input.may_be_for(rule) || input.is_partial) return false;
    if (input.project.empty() || rule.project.empty()) {
      if (projects_.size() > (input.project.empty() ? 1 : projects_.count(input.project))) {
        return false;
      }
    }
    return input.backend || std::ranges::all_of(backends_, [&](const auto& entry) {
             const bool is_related =
                 entry.first.empty() || rule.project.empty() || entry.first == rule.project;
             return !is_related || entry.second == std::set{rule.backend};
           });
  }

  std::string near_hint(const Glob& pattern) {
    if (!near_names_) near_names_.emplace(given_);
    const InventoryTest* near = near_names_->find(pattern.text());
    return near == nullptr ? "" : "; the nearest name is " + quote(near->name());
  }

  bool report_dead(const Rule& rule, bool is_sure, std::vector<Finding>& findings) {
    const auto& patterns = rule.when.test;
    const auto named =
        std::ranges::find_if(patterns, [&](const Glob& glob) { return names_->first(glob); });
    std::string hint;
    if (named != patterns.end()) {
      const InventoryTest& test = *names_->first(*named);
      hint = fmt::format("; it names {}, which {}", quote(test.name()), obstacle(rule, test));
    }
    for (auto at = patterns.begin(); at != patterns.end() && hint.empty(); ++at)
      hint = near_hint(*at);
    if (!is_sure) ++result_.unjudged_rules;
    if (!is_sure && hint.empty()) return false;
    std::string_view doubt = is_sure ? "" : " here, but may be for other tests";
    // The rule that `missing` wants for a deliberate difference has no test in this build.
    if (rule.action == Action::unsupported) doubt = " here, but may excuse tests that are left out";
    findings.push_back({&rule, doubt.empty() ? Level::error : Level::warning, "dead",
                        fmt::format("the rule for {} matches nothing{}{}",
                                    quote(patterns[0].text()), doubt, hint)});
    return true;
  }

  void add_hits(const Rule& rule) {
    const TestList tests = coverage_.tests_hit_by(rule);
    if (tests.empty()) return set_aside();
    RuleHits& hits = result_.hits.emplace_back(RuleHits{&rule, tests.size(), {}});
    auto& known_dtypes = dtypes_[rule.dtype_aliases.get()];
    for (const SuiteTests& suite : by_suite(tests)) {
      std::map<DtypeSet, std::size_t> counts;
      for (const InventoryTest* test : suite.tests) {
        const auto [entry, is_new] = known_dtypes.try_emplace(test);
        if (is_new) {
          entry->second = rule.dtype_aliases ? read_dtypes(test->view, *rule.dtype_aliases)
                                             : read_dtypes(test->view);
        }
        ++counts[entry->second];
      }
      hits.suites.push_back({suite.suite, suite.tests.size(), suite_sizes_[suite.suite], {}});
      for (const auto& [dtypes, count] : counts) hits.suites.back().dtypes[dtypes.text()] = count;
    }
  }

  void count_inventory() {
    TestList all;
    TestList disabled;
    TestList skipped;
    for (const GivenTests& input : given_) {
      for (const InventoryTest& test : input.tests) {
        all.push_back(&test);
        if (test.is_disabled()) disabled.push_back(&test);
        if (!test.is_disabled() && test.skip_cause == SkipCause::itself) skipped.push_back(&test);
        result_.has_outcomes = result_.has_outcomes || test.outcome != TestOutcome::listed;
      }
    }
    if (given_.size() > 1) {
      for (TestList* tests : {&all, &disabled, &skipped}) drop_repeated_names(*tests);
    }
    for (const SuiteTests& suite : by_suite(all)) suite_sizes_[suite.suite] = suite.tests.size();
    result_.count = all.size();
    result_.disabled = by_suite(disabled);
    result_.skip_themselves = by_suite(skipped);
  }

  std::span<const GivenTests> given_;
  const NameMatches* names_;
  Coverage coverage_;
  std::optional<NearNames> near_names_;
  std::set<std::string_view> projects_;
  std::map<std::string_view, std::set<Backend>> backends_;  // by project
  std::unordered_map<std::string_view, std::size_t> suite_sizes_;
  std::map<const DtypeAliases*, std::unordered_map<const InventoryTest*, DtypeSet>> dtypes_;
  TestsChecked result_;
};

}  // namespace

bool CheckResult::has_errors() const {
  return std::ranges::count(findings, Level::error, &Finding::level) > 0;
}

CheckResult check_rules(std::span<const Rule> rules, const Scope& scope,
                        std::span<const GivenTests> given, std::string_view today,
                        const ProgressCallback& progress) {
  Rules all;
  for (const Rule& rule : rules) all.push_back(&rule);
  const NameMatches names(all, given);
  std::optional<TestsCheck> tests;
  if (!given.empty()) tests.emplace(all, names, scope, given, progress);

  CheckResult result{.scope = scope, .all_rules = rules.size()};
  Rules in_scope;
  for (const Rule& rule : rules) {
    if (!scope.admits(rule)) {
      if (tests) tests->set_aside();
      continue;
    }
    in_scope.push_back(&rule);
    const bool is_judged = tests && tests->check(rule, result.findings);
    for (const Glob* pattern : patterns_of(rule)) {
      if (!is_judged && names.first(*pattern) == nullptr) {
        find_pattern_slip(rule, *pattern, result.findings);
      }
    }
    names.find_indexes(rule, result.findings);
    find_negated_labels(rule, result.findings);
    find_overdue(rule, today, result.findings);
  }
  result.rules = in_scope.size();
  result.untracked_rules = find_untracked(in_scope, result.findings);
  std::ranges::stable_sort(result.findings, {}, &Finding::rule);
  if (tests) result.tests = std::move(*tests).finish();
  return result;
}

}  // namespace skipbook
