#include "core/review/run_search.h"

#include <algorithm>

#include "core/rules/choices.h"

namespace skipbook {
namespace {

constexpr std::size_t max_steps = 20'000;

void add_claim(Goal& goal, const Claim& claim, bool is_wanted) {
  (is_wanted ? goal.wanted : goal.unwanted).push_back(&claim.rule->when);
  for (std::size_t i = 0; i < claim.exempt.size(); ++i) {
    if (claim.exempt[i] == Truth::no) continue;
    (is_wanted ? goal.unwanted : goal.wanted).push_back(&claim.rule->unless[i]);
  }
}

// `keys` are those not yet chosen.
std::optional<FoundRun> search(const Claim& claim, std::span<const Claim* const> without,
                               const Facts& facts, std::span<const ConditionKey> keys,
                               std::size_t& steps) {
  const Truth truth = claim.at_most(facts);
  if (truth == Truth::no) return std::nullopt;
  std::vector<const Claim*> open;
  for (const Claim* other : without) {
    const Truth covers = other->at_least(facts);
    if (covers == Truth::yes) return std::nullopt;
    if (covers == Truth::unknown) open.push_back(other);
  }
  if ((truth == Truth::yes && open.empty()) || ++steps > max_steps) return FoundRun{};

  Goal goal;
  add_claim(goal, claim, true);
  for (const Claim* other : open) add_claim(goal, *other, false);
  Subject run(facts);
  const auto key = std::ranges::find_if(keys, [&, all = goal.all()](const ConditionKey& candidate) {
    return !candidate.about_test && std::ranges::any_of(all, [&](const Conditions* conditions) {
      return candidate.holds(*conditions, run) == Truth::unknown;
    });
  });
  // What is still unknown is unknown in a real run too, where it skips nothing.
  if (key == keys.end()) return truth == Truth::yes ? std::optional(FoundRun{}) : std::nullopt;

  const std::vector<Facts> choices = key->choices(goal, facts);
  if (choices.size() > max_choices) return FoundRun{{key->name}};
  for (const Facts& choice : choices) {
    if (auto found = search(claim, open, choice, {key + 1, keys.end()}, steps)) {
      found->depends_on.push_back(key->name);
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<FoundRun> find_run(const Claim& claim, std::span<const Claim* const> without,
                                 const Facts& facts) {
  std::size_t steps = 0;
  return search(claim, without, facts, condition_keys(), steps);
}

bool has_run(const Claim& claim, std::span<const Claim* const> without,
             std::span<const Facts> samples) {
  return std::ranges::any_of(
      samples, [&](const Facts& facts) { return find_run(claim, without, facts).has_value(); });
}

}  // namespace skipbook
