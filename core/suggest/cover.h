// Covers one arch's failures with patterns, the widest first. Each hits only targets.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/rules/rule.h"
#include "core/suggest/candidates.h"

namespace skipbook::suggest {

// At most one of `dtype`, `param` and `unless` is set.
struct Pick {
  std::string test;
  DtypeSet dtype;
  std::string param;
  std::vector<std::string> unless;
  std::vector<TestId> targets;
};

struct Cover {
  std::vector<Pick> picks;
  std::vector<TestId> left_out;  // no pattern tells them from a test that must be spared
  bool has_guess = false;        // a wildcard rests on reports that may have left tests out
  bool has_doubt = false;        // for that same reason, one was passed over
};

Cover cover_failures(std::span<const Candidate> candidates, const Observations& observations,
                     const ArchResults& results, Action action);

}  // namespace skipbook::suggest
