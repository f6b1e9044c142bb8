// What evidence says of each rule. Nothing else decides what counts as healed.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/evidence/evidence.h"
#include "core/rules/rule.h"

namespace skipbook {

// The passes in a row that heal a test under this action.
constexpr std::uint32_t passes_needed(Action action) { return action == Action::flaky ? 20 : 3; }

// Of one test under one rule, from best to worst.
enum class Standing : std::uint8_t {
  healed,
  unproven,  // it passes, but not yet often enough
  not_audited,
  skips_itself,
  flaky,
  failing,
};
constexpr std::size_t standing_count = 6;

enum class Verdict : std::uint8_t {
  healed,
  too_broad,  // healed for some tests or on some devices
  still_needed,
  flaky,    // what fails also passes at times
  dead,     // it hits no test
  overdue,  // its `review_by` has passed, and it is not healed, too broad or dead
  not_audited,
};

// As in JSON: `too_broad`.
std::string_view name_of(Standing standing);
std::string_view name_of(Verdict verdict);
// As in a sentence: "too broad".
std::string words_for(Verdict verdict);

struct TestJudgement {
  const KnownTest* test;  // of another device, if it is absent here
  Standing standing;
  History history;  // here; with several binaries, the worst
};

// A rule on one arch, version, OS and set of labels.
struct DeviceJudgement {
  // Without GPU count and memory, and with just the arch features that the rule names. Machines
  // that differ only in those are one device, where a failure on any outweighs all passes.
  Facts facts;
  std::vector<const Facts*> machines;      // the facts as observed
  Verdict verdict = Verdict::not_audited;  // never `overdue`; `dead` only means nothing is hit here
  std::vector<TestJudgement> tests;        // those that the rule hits here, by name
  std::array<std::size_t, standing_count> counts{};

  std::size_t count(Standing standing) const { return counts.at(static_cast<int>(standing)); }
};

struct Judgement {
  const Rule* rule;
  // `healed` wants every device healed, and none of the archs, versions, systems or labels that the
  // rule names left without evidence. A rule that names no arch is for all, so it is at best
  // `too_broad`. `dead` wants the whole inventory of all of the project's binaries.
  Verdict verdict = Verdict::not_audited;
  bool overdue = false;  // whatever the verdict
  // Whether each binary was listed in full for this rule, also on each arch where tests healed.
  bool listed = false;
  // Whether the rule is for every project, and the evidence of one.
  bool is_shared = false;
  // Whether it is listed, and no other binary can hold tests of it.
  bool whole_inventory = false;
  std::vector<DeviceJudgement> devices;  // where it applies, by arch and version
  // What it covers that no device stands for: "gfx1101", "other archs", "windows".
  std::vector<std::string> not_audited;
};

// One judgement for each rule, in their order. The caller chooses the project's rules; they and the
// evidence must outlive the result. `today` is YYYY-MM-DD; with none, nothing is overdue.
std::vector<Judgement> judge(const std::vector<const Rule*>& rules, const Evidence& evidence,
                             std::string_view today = {});

// "hip gfx1100, ROCm 6.4, linux, labels asan".
std::string describe_device(const Facts& facts);

// "9 of 12 pass, 3 fail".
std::string describe_counts(const DeviceJudgement& device, Action action);

}  // namespace skipbook
