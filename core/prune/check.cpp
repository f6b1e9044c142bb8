#include "core/prune/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/base/text.h"
#include "core/evidence/roster.h"
#include "core/match/matcher.h"
#include "core/prune/region.h"

namespace skipbook {
namespace {

class Checker {
 public:
  Checker(std::span<const RuleEdit> changes, std::span<const Rule> reloaded,
          std::string_view project)
      : after_(rules_for_project(reloaded, project)) {
    auto next = reloaded.begin();
    for (const RuleEdit& change : changes) {
      if (is_for_project(*change.rule, project)) before_.push_back(change.rule);
      origins_[change.rule] = &change;
      const std::size_t heirs = change.narrowing ? change.narrowing->rules.size() : 1;
      for (std::size_t i = 0; i < heirs; ++i) origins_[&*next++] = &change;
    }
  }

  void check(const Facts& facts, const std::vector<Sighting>& sightings) {
    Matcher before(before_, facts);
    Matcher after(after_, facts);
    for (const auto& [place, test, history] : sightings) {
      const std::string_view name = test->name;
      std::map<const RuleEdit*, std::pair<Truth, Truth>> hits;
      for (const Hit& hit : before.match(test->view())) {
        hits[origins_.at(hit.rule)].first = hit.truth;
      }
      const auto hits_after = after.match(test->view());
      for (const Hit& hit : hits_after) {
        Truth& truth = hits[origins_.at(hit.rule)].second;
        truth = either(truth, hit.truth);
      }
      for (const auto& [change, truths] : hits) {
        compare(*change, facts, name, truths.first, truths.second);
        if (truths.first == Truth::yes && deciding_rule(hits_after) == nullptr) back_.insert(name);
      }
    }
  }

  Check finish() && { return {std::move(refusals_), back_.size()}; }

 private:
  // Unknown where a device lacks a fact that the narrower rule asks for.
  static Truth is_meant(const RuleEdit& change, const Facts& facts, std::string_view name) {
    Truth meant = Truth::no;
    if (change.narrowing == nullptr) return meant;
    for (const Healing& healing : change.narrowing->healings) {
      const Truth inside = is_in_region(facts, healing.region);
      if (inside == Truth::unknown || healing.healed.contains(name)) meant = either(meant, inside);
    }
    return meant;
  }

  void compare(const RuleEdit& change, const Facts& facts, std::string_view name, Truth before,
               Truth after) {
    const char* fault = nullptr;
    if (before != Truth::yes) {
      if (after == Truth::yes) fault = "be newly skipped";
    } else if (const Truth meant = is_meant(change, facts, name); after == Truth::yes) {
      if (meant == Truth::yes) fault = "stay skipped";
    } else if (meant == Truth::no) {
      fault = "run, though it has not healed,";
    }
    if (fault == nullptr || refusals_.contains(change.rule)) return;
    refusals_[change.rule] = fmt::format("with the edit, {} would {} on {}; edit it by hand",
                                         quote(name), fault, describe_device(facts));
  }

  std::vector<const Rule*> before_;
  std::vector<const Rule*> after_;
  std::unordered_map<const Rule*, const RuleEdit*> origins_;
  Refusals refusals_;
  Names back_;
};

}  // namespace

Check check_changes(std::span<const RuleEdit> changes, std::span<const Rule> reloaded,
                    const Evidence& evidence) {
  Checker checker(changes, reloaded, evidence.project);
  for (const auto& [backend, roster] : rosters_of(evidence)) {
    for (const Machine& machine : roster.machines()) {
      checker.check(*machine.facts, roster.sightings(machine));
    }
  }
  return std::move(checker).finish();
}

}  // namespace skipbook
