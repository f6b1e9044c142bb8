// How the tests of one candidate fared on one arch, and how far that can be generalized.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "core/rules/rule.h"
#include "core/suggest/candidates.h"

namespace skipbook::suggest {

// Whether a rule with this action, `skip` or `flaky`, must hit the test.
inline bool is_target(Seen seen, Action action) {
  return action == Action::flaky ? seen.flaky : seen.failed && !seen.flaky;
}

struct Survey {
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  Survey(const Candidate& candidate, const Observations& observations, const ArchResults& results,
         Action action);

  std::vector<Candidate::Member> targets;
  std::vector<Candidate::Member> spared;  // those that a rule must not hit
  bool has_cut_spared = false;            // a dtype or param may or may not hit one of them

  // How many targets justify a wildcard, which also hits whatever the reports left out.
  std::size_t needed_for_all = never;
  std::size_t needed_for_part = never;  // with a dtype or a param
  bool is_proven = false;               // nothing was left out
};

}  // namespace skipbook::suggest
