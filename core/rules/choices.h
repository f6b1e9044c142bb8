// A fact can have endless values, but some conditions tell only a few apart. These give one value
// of each such kind, for `check` and `diff`, which reason about every run at once.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/rules/conditions.h"

namespace skipbook {

// A list of choices that is longer than this may lack some.
constexpr std::size_t max_choices = 1024;

// The conditions that a run should meet, and those that it should not.
struct Goal {
  std::vector<const Conditions*> all() const;

  std::vector<const Conditions*> wanted;
  std::vector<const Conditions*> unwanted;
};

// The arch as it is, and with each setting of the features that it leaves unknown.
std::vector<Arch> choose_features(const Goal& goal, const Arch& arch);

using RangeMember = std::vector<Range> Conditions::*;

// Each starts with what is `known` of the version.
std::set<Version> choose_in_ranges(const Goal& goal, RangeMember ranges,
                                   const std::optional<Version>& known);
std::set<std::uint64_t> choose_in_ranges(const Goal& goal, RangeMember ranges,
                                         std::optional<std::uint64_t> known);

std::set<LabelSet> choose_labels(const Goal& goal);

}  // namespace skipbook
