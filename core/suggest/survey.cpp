#include "core/suggest/survey.h"

#include <algorithm>
#include <map>

namespace skipbook::suggest {
namespace {

constexpr std::size_t few = 2;
// Without a pass beside them to show the pattern, a few failures may be all that a shard held.
constexpr std::size_t many = 5;

enum class Numbering : std::uint8_t { none, unbroken, broken };

// GoogleTest numbers instances from 0, so a gap shows a filter or a shard.
Numbering numbering_of(const Candidate& candidate, const Inventory& tests,
                       const ArchResults& results) {
  std::map<std::string, std::vector<std::uint64_t>> indexes;
  for (const Candidate::Member& member : candidate.members) {
    if (!results.seen[member.test].by_name) continue;
    const NameShape shape = shape_of(tests[member.test]);
    if (shape.index) indexes[shape.instances].push_back(*shape.index);
  }
  for (auto& [instances, numbers] : indexes) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.back() != numbers.size() - 1) return Numbering::broken;
  }
  return indexes.empty() ? Numbering::none : Numbering::unbroken;
}

}  // namespace

Survey::Survey(const Candidate& candidate, const Observations& observations,
               const ArchResults& results, Action action) {
  bool is_plain = false;
  bool has_pass = false;
  for (const Candidate::Member& member : candidate.members) {
    const Seen seen = results.seen[member.test];
    const InventoryTest& test = observations.tests()[member.test];
    if (is_target(seen, action)) {
      targets.push_back(member);
      is_proven = is_proven || seen.in_whole || observations.is_listed(member.test);
      is_plain = is_plain || seen.in_plain;
    } else if (seen.passed || seen.failed || seen.undecided ||
               (!seen.by_name && !test.is_disabled())) {
      spared.push_back(member);
      has_cut_spared = has_cut_spared || test.view.param_cut;
      has_pass = has_pass || seen.passed;
    }
  }
  if (is_proven) {
    needed_for_all = needed_for_part = few;
  } else if (is_plain) {
    const Numbering numbering = numbering_of(candidate, observations.tests(), results);
    if (numbering == Numbering::broken) return;
    const bool is_counted =
        numbering == Numbering::unbroken && candidate.kind != Candidate::Kind::suite;
    needed_for_all = is_counted ? few : many;
    needed_for_part = has_pass ? few : needed_for_all;
  }
}

}  // namespace skipbook::suggest
