#include "core/evidence/judge.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/evidence/reach.h"
#include "core/evidence/roster.h"
#include "core/evidence/selection.h"
#include "core/match/matcher.h"

namespace skipbook {
namespace {

Standing standing_of(const History& history, Action action) {
  if (history.passes >= passes_needed(action)) return Standing::healed;
  if (history.flaky) return Standing::flaky;
  if (is_failure(history.last)) return Standing::failing;
  if (history.last == Outcome::passed) return Standing::unproven;
  return history.last == Outcome::skipped ? Standing::skips_itself : Standing::not_audited;
}

// Of two machines that are one device: a failure counts most, until that machine has healed too,
// since the other's passes may be older. Then comes a pass, and then anything at all.
int weight_of(const TestJudgement& test) {
  constexpr std::array<int, standing_count> weights{3, 2, 0, 1, 5, 6};
  const bool is_recovering = test.standing == Standing::unproven && test.history.broken;
  return is_recovering ? 4 : weights.at(static_cast<int>(test.standing));
}

Verdict verdict_of(const DeviceJudgement& device) {
  if (device.tests.empty()) return Verdict::dead;
  if (device.count(Standing::healed) == device.tests.size()) return Verdict::healed;
  if (device.count(Standing::healed) > 0) return Verdict::too_broad;
  if (device.count(Standing::failing) > 0) return Verdict::still_needed;
  return device.count(Standing::flaky) > 0 ? Verdict::flaky : Verdict::not_audited;
}

Verdict verdict_of(const Judgement& judgement) {
  const auto count = [&](Verdict verdict) {
    return static_cast<std::size_t>(
        std::ranges::count(judgement.devices, verdict, &DeviceJudgement::verdict));
  };
  const std::size_t hit = judgement.devices.size() - count(Verdict::dead);
  // An `unsupported` rule that excuses missing tests hits none of the build that it is for.
  const bool must_hit = judgement.whole_inventory && judgement.rule->action != Action::unsupported;
  if (hit == 0 && !judgement.devices.empty() && must_hit) return Verdict::dead;
  if (hit > 0 && count(Verdict::healed) == hit && judgement.not_audited.empty()) {
    return Verdict::healed;
  }
  if (count(Verdict::healed) + count(Verdict::too_broad) > 0) return Verdict::too_broad;
  if (judgement.overdue) return Verdict::overdue;
  if (count(Verdict::still_needed) > 0) return Verdict::still_needed;
  return count(Verdict::flaky) > 0 ? Verdict::flaky : Verdict::not_audited;
}

class Judge {
 public:
  Judge(const std::vector<const Rule*>& rules, const Evidence& evidence)
      : rules_(rules), evidence_(evidence), rosters_(rosters_of(evidence)) {
    for (const auto& [backend, roster] : rosters_) {
      for (const Machine& machine : roster.machines()) hear(roster, machine);
    }
  }

  Judgement conclude(const Rule& rule, std::string_view today) {
    Judgement judgement{.rule = &rule};
    std::vector<Hearing> hearings = std::move(hearings_[&rule]);
    judgement.devices.reserve(hearings.size());
    for (Hearing& hearing : hearings) judgement.devices.push_back(close(hearing));
    std::ranges::stable_sort(judgement.devices, {}, [](const DeviceJudgement& device) {
      const Facts& facts = device.facts;
      return std::tuple(facts.arch ? facts.arch->text() : "", version_of(facts), facts.os,
                        facts.labels);
    });
    judgement.listed = is_listed(judgement);
    judgement.is_shared = rule.project != evidence_.project;
    judgement.whole_inventory = judgement.listed && evidence_.all_binaries && !judgement.is_shared;
    judgement.overdue = !rule.review_by.empty() && rule.review_by < today;
    judgement.not_audited = beyond_evidence(judgement);
    judgement.verdict = verdict_of(judgement);
    return judgement;
  }

 private:
  // One rule on one device, while the evidence is gathered.
  struct Hearing {
    DeviceJudgement device;
    std::vector<std::pair<std::uint32_t, TestJudgement>> tests;  // by place, once for each machine
  };

  bool is_listed(const Judgement& judgement) const {
    const auto roster = rosters_.find(judgement.rule->backend);
    const std::string key = selection_key(*judgement.rule);
    if (roster == rosters_.end() || !roster->second.is_listed(key)) return false;
    return std::ranges::all_of(judgement.devices, [&](const DeviceJudgement& device) {
      return device.count(Standing::healed) == 0 ||
             std::ranges::all_of(device.machines, [&](const Facts* machine) {
               return roster->second.is_listed_on(*machine, key);
             });
    });
  }

  Hearing& hearing_for(const Rule& rule, const Facts& machine) {
    std::vector<Hearing>& hearings = hearings_[&rule];
    const Facts device = device_of(machine, rule);
    auto hearing =
        std::ranges::find_if(hearings, [&](auto& other) { return other.device.facts == device; });
    if (hearing == hearings.end()) hearing = hearings.insert(hearing, {{.facts = device}, {}});
    hearing->device.machines.push_back(&machine);
    return *hearing;
  }

  void hear(const Roster& roster, const Machine& machine) {
    const Facts& facts = *machine.facts;
    std::unordered_map<const Rule*, Hearing*> hearings;
    std::vector<const Rule*> in_force;
    Subject any_test(facts);
    for (const Rule* rule : rules_) {
      if (!is_in_force(*rule, any_test)) continue;
      hearings[rule] = &hearing_for(*rule, facts);
      in_force.push_back(rule);
    }
    if (in_force.empty()) return;
    Matcher matcher(in_force, facts);
    for (const auto& [place, test, history] : roster.sightings(machine)) {
      for (const Hit& hit : matcher.match(test->view())) {
        // A run sees the whole parameter, so the rule may well skip a test whose own is cut here.
        if (hit.truth != Truth::yes && !test->param_cut) break;
        hearings.at(hit.rule)->tests.push_back(
            {place, {test, standing_of(history, hit.rule->action), history}});
      }
    }
  }

  // Rules know tests by name, so one of several binaries is healed only if it is in all.
  static DeviceJudgement close(Hearing& hearing) {
    std::ranges::stable_sort(hearing.tests, {}, [](const auto& entry) {
      return std::pair(entry.first, -weight_of(entry.second));
    });
    DeviceJudgement device = std::move(hearing.device);
    std::uint32_t previous = 0;
    for (const auto& [place, test] : hearing.tests) {
      if (device.tests.empty() || test.test->name != device.tests.back().test->name) {
        device.tests.push_back(test);
      } else if (place != previous && test.standing > device.tests.back().standing) {
        device.tests.back() = test;
      }
      previous = place;
    }
    for (const auto& test : device.tests) ++device.counts.at(static_cast<int>(test.standing));
    device.verdict = verdict_of(device);
    return device;
  }

  const std::vector<const Rule*>& rules_;
  const Evidence& evidence_;
  std::map<Backend, Roster> rosters_;
  std::unordered_map<const Rule*, std::vector<Hearing>> hearings_;
};

}  // namespace

std::vector<Judgement> judge(const std::vector<const Rule*>& rules, const Evidence& evidence,
                             std::string_view today) {
  Judge court(rules, evidence);
  std::vector<Judgement> judgements;
  judgements.reserve(rules.size());
  for (const Rule* rule : rules) judgements.push_back(court.conclude(*rule, today));
  return judgements;
}

}  // namespace skipbook
