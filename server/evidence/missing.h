// Which tests each of a project's builds lacks that others have.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/review/missing.h"
#include "server/evidence/reader.h"

namespace skipbook {

struct BuildComparison {
  std::vector<std::string> a;  // the builds whose tests are expected
  std::string b;
  // False until B has had a complete run of each binary: what a filtered run or a shard leaves out
  // is not missing. The rest is then empty.
  bool compared = false;
  std::vector<std::string> binaries_only_in_a;
};

// Gives one for each build that `b` names, if `a` names another. Each is an arch, a backend, or
// empty for all builds. A difference may hold very many names, and lasts only for the call.
void compare_builds(
    EvidenceReader& reader, const Revision& revision, const std::string& project,
    std::string_view a, std::string_view b,
    const std::function<void(const BuildComparison&, const InventoryDifference&)>& each);

// A build against all others, small enough to keep.
struct MissingSummary {
  struct Suite {
    std::string name;
    std::size_t tests = 0;
    std::string example;
  };
  BuildComparison builds;
  std::vector<Suite> suites;  // those that lack most tests first
  std::size_t missing = 0;
  std::size_t unexpected = 0;
  std::size_t excused = 0;
};

// It is worked out once for a view, and lasts as long.
const std::vector<MissingSummary>& missing_summaries(EvidenceReader& reader,
                                                     const ProjectView& view);

}  // namespace skipbook
