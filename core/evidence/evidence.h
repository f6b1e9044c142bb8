// What is known of how tests fared on devices. Audits and the server both come down to this, so
// `audit`, `stale` and `prune` judge alike. It holds outcomes, and never a failure's text.
//
// A server supplies one Evidence for each project, from the runs of its main branch:
//  - One Observation for each binary and set of facts that it has heard of, also where all tests
//    were only skipped. A device that is known but not audited keeps its skips; one left out may
//    lose them.
//  - In each, the tests that a Selection of the served rules `wants`, with `record` (or `follow`,
//    for an audit) applied from the oldest run to the newest. A test that a rule skipped is
//    `not_run`; a failure that a rule tolerated is `failed`.
//  - `listed`: that Selection's keys, if it holds the binary's whole inventory. A filtered run or a
//    single shard does not give one.
//  - `all_binaries`: only if an upload has said so, since a binary may never have reported.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/facts/facts.h"
#include "core/facts/test.h"

namespace skipbook {

enum class Outcome : std::uint8_t {
  not_run,  // it exists, but was disabled, skipped by a rule, or not reached
  passed,
  skipped,  // by itself
  failed,
  crashed,
  timed_out,
};

std::string_view name_of(Outcome outcome);
Outcome parse_outcome(std::string_view text);  // throws InputError
constexpr bool is_failure(Outcome outcome) { return outcome >= Outcome::failed; }

// How one test has fared with one binary on one device.
struct History {
  Outcome last = Outcome::not_run;
  std::uint32_t passes = 0;  // in a row, up to now
  bool broken = false;       // some run did not pass, so passes before this history do not add up
  bool flaky = false;        // it has both passed and failed with one build

  // Adds one run.
  void record(Outcome outcome);
  // Adds the runs of a later history.
  void follow(const History& later);
  bool operator==(const History&) const = default;
};

// A test apart from how it fared. Parameters are long, so all devices share one copy.
struct KnownTest {
  std::string name;
  std::string type_param;
  std::string value_param;
  bool param_cut = false;

  TestView view() const { return {name, type_param, value_param, param_cut}; }
  bool operator==(const KnownTest&) const = default;
};

std::shared_ptr<const KnownTest> known_test(const TestView& test);

// Equal for parameters that differ only in addresses and byte dumps, which change from run to run.
// With other parameters a test is another one, which has taken over the name. Stored data rests on
// this.
std::uint64_t hash_params(std::string_view type_param, std::string_view value_param,
                          std::uint64_t seed = 0);

struct TestEvidence {
  std::shared_ptr<const KnownTest> test;
  History history;
};

// Values of selection_key.
using SelectionKeys = std::set<std::string, std::less<>>;

// One binary on one device.
struct Observation {
  std::string binary;  // its file name; empty for all runs that named none
  Facts facts;
  std::vector<TestEvidence> tests;  // each name once
  // The rules for which `tests` lacks no test of the binary. A rule that has been widened since
  // has another key, so old evidence cannot pass for complete. Many binaries share the same.
  std::shared_ptr<const SelectionKeys> listed = std::make_shared<SelectionKeys>();
};

// A binary's name without `.exe`, so that it is the same binary on every system.
std::string_view binary_stem(std::string_view name);

struct Evidence {
  std::string project;  // empty for none
  // At most one for each binary and set of facts.
  std::vector<Observation> observations;
  // Whether the project has no test binary besides these.
  bool all_binaries = false;
};

// One run of `skipbook audit`.
struct Audit {
  std::string id;            // tells two audits from one that is given twice
  std::int64_t started = 0;  // milliseconds since 1970
  std::string project;
  std::string revision;
  bool interrupted = false;
  Observation observation;
};

// What audits say together, in whatever order they are given. Throws InputError if they are of
// several projects.
Evidence combine(std::vector<Audit> audits);

}  // namespace skipbook
