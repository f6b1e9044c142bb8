#include "core/rules/choices.h"

#include <algorithm>
#include <iterator>

namespace skipbook {

std::vector<const Conditions*> Goal::all() const {
  auto every = wanted;
  every.insert(every.end(), unwanted.begin(), unwanted.end());
  return every;
}

std::vector<Arch> choose_features(const Goal& goal, const Arch& arch) {
  std::set<std::string> names;
  for (const Conditions* conditions : goal.all()) {
    for (const ArchPattern& pattern : conditions->arch) {
      if (pattern.matches(arch) != Truth::unknown) continue;
      for (const auto& feature : split_arch(pattern.text()).features) names.insert(feature.first);
    }
  }
  std::vector<Arch> archs{arch};  // a device can lack a feature altogether
  for (const std::string& name : names) {
    if (arch.features.contains(name) || archs.size() > max_choices) continue;
    for (Arch choice : std::vector(archs)) {
      for (const bool on : {true, false}) {
        choice.features[name] = on;
        archs.push_back(choice);
      }
    }
  }
  return archs;
}

// The least version, and each where a range begins or has ended.
std::set<Version> choose_in_ranges(const Goal& goal, RangeMember ranges,
                                   const std::optional<Version>& known) {
  const Version start = known.value_or(Version{});
  Version least = start;
  least.parts.resize(4);
  std::set<Version> edges{least};
  for (const Conditions* conditions : goal.all()) {
    for (const Range& range : conditions->*ranges) {
      for (const Version& edge : range.edges()) {
        if (std::ranges::mismatch(start.parts, edge.parts).in1 == start.parts.end()) {
          edges.insert(edge);
        }
      }
    }
  }
  return edges;
}

std::set<std::uint64_t> choose_in_ranges(const Goal& goal, RangeMember ranges,
                                         std::optional<std::uint64_t> known) {
  if (known) return {*known};
  std::set<std::uint64_t> numbers;
  for (const Version& edge : choose_in_ranges(goal, ranges, std::optional<Version>())) {
    numbers.insert(edge.parts[0]);
  }
  return numbers;
}

// A label never makes a condition fail, so only those of wanted conditions are worth having.
std::set<LabelSet> choose_labels(const Goal& goal) {
  std::set<LabelSet> sets{LabelSet{}};
  for (const Conditions* conditions : goal.wanted) {
    if (conditions->labels.empty() || sets.size() > max_choices) continue;
    for (const LabelSet& set : std::set(sets)) {
      for (const LabelSet& more : conditions->labels) {
        LabelSet joined;
        std::ranges::set_union(set, more, std::back_inserter(joined));
        sets.insert(std::move(joined));
      }
    }
  }
  return sets;
}

}  // namespace skipbook
