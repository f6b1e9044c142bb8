// What `check` can tell from a rule alone, with no tests. None of it is refused on loading, since
// manifests that users have stored must still open.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/review/finding.h"

namespace skipbook {

// Warns if no usual test can have a name that fits the pattern, which is one of the rule's.
void find_pattern_slip(const Rule& rule, const Glob& pattern, std::vector<Finding>& findings);

void find_negated_labels(const Rule& rule, std::vector<Finding>& findings);

// `today` is YYYY-MM-DD.
void find_overdue(const Rule& rule, std::string_view today, std::vector<Finding>& findings);

// One warning for each manifest, since an imported list can hold thousands. Returns how many rules
// are untracked.
std::size_t find_untracked(std::span<const Rule* const> rules, std::vector<Finding>& findings);

}  // namespace skipbook
