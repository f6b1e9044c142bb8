// What valid rules hit, and which of them are dead, hidden, brittle or overdue. With no device
// stated, a rule is judged by what it could hit on any.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/review/finding.h"
#include "core/review/scope.h"
#include "core/review/suites.h"

namespace skipbook {

struct SuiteHits {
  std::string_view suite;
  std::size_t count;
  std::size_t size;                           // of the whole suite
  std::map<std::string, std::size_t> dtypes;  // "f16+f32", or "" for the tests that show none
};

struct RuleHits {
  const Rule* rule;
  std::size_t count;
  std::vector<SuiteHits> suites;  // the largest first
};

struct TestsChecked {
  std::size_t count = 0;
  std::vector<RuleHits> hits;  // of each rule that hits some
  // Rules that hit none, but are or may be for other tests or runs.
  std::size_t other_rules = 0;
  std::size_t unjudged_rules = 0;
  // Skips that no rule tracks. Only the report of a run shows the second kind.
  std::vector<SuiteTests> disabled;
  std::vector<SuiteTests> skip_themselves;
  bool has_outcomes = false;
};

// It points into the rules and the tests.
struct CheckResult {
  bool has_errors() const;

  Scope scope;
  std::size_t all_rules = 0;
  std::size_t rules = 0;  // those in the scope
  std::size_t untracked_rules = 0;
  std::vector<Finding> findings;  // in the order of the rules
  std::optional<TestsChecked> tests;
};

// `today` is YYYY-MM-DD.
CheckResult check_rules(std::span<const Rule> rules, const Scope& scope,
                        std::span<const GivenTests> given, std::string_view today,
                        const ProgressCallback& progress = {});

}  // namespace skipbook
