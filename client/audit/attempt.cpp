#include "client/audit/attempt.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/error.h"
#include "core/inventory/read.h"

namespace skipbook {
namespace {

using Stage = Transcript::Stage;

constexpr std::size_t kept_error_bytes = 400;

ProcessSpec watchable(ProcessSpec spec, const GtestFlags& flags) {
  for (const char* flag :
       {"color=no", "print_time=1", "repeat=1", "break_on_failure=0", "throw_on_failure=0"}) {
    spec.command.push_back(std::string("--gtest_") + flag);
  }
  // A version that lacks one of these flags would print its help and run nothing.
  for (const std::string flag : {"brief", "fail_fast"}) {
    if (flags.is_argument(flag)) spec.command.push_back("--gtest_" + flag + "=0");
  }
  spec.environment.merge(without_rules());
  spec.environment.insert({{"GTEST_BRIEF", std::nullopt},
                           {"GTEST_FAIL_FAST", std::nullopt},
                           {"TESTBRIDGE_TEST_RUNNER_FAIL_FAST", std::nullopt}});
  spec.input = {Redirect::null};
  spec.output = {Redirect::capture};
  spec.errors = {Redirect::capture};
  spec.own_group = true;
  return spec;
}

std::optional<Outcome> outcome_in_report(const TestRecord& test) {
  if (test.outcome == TestOutcome::failed) return Outcome::failed;
  if (test.outcome == TestOutcome::skipped) return Outcome::skipped;
  return test.outcome == TestOutcome::passed ? std::optional(Outcome::passed) : std::nullopt;
}

}  // namespace

Attempt::Attempt(const TestBinary& binary, const TestChooser& chooser, const Inventory& tests,
                 Batch batch, TimeLimits limits)
    : tests_(tests),
      batch_(std::move(batch)),
      limits_(limits),
      run_(chooser.choose(batch_, folder_.path())),
      process_(watchable(run_.spec, binary.flags())),
      deadline_(deadline_in(limits.start)) {}

bool Attempt::follow(std::chrono::milliseconds patience) {
  const std::size_t held = process_.output().size();
  exit_ = process_.read(deadline_in(patience));
  const bool printed = process_.output().size() > held || !process_.errors().empty();
  if (transcript_.read(process_.output()) && transcript_.stage() > Stage::global_set_up) {
    deadline_ = deadline_in(limits_.test);
  }
  last_errors_ += std::exchange(process_.errors(), {});
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kept_error_bytes));
  timed_out_ = !exit_ && std::chrono::steady_clock::now() >= deadline_;
  return printed;
}

// Where the console and the report differ, the worse outcome stands.
bool Attempt::add_report(Outcomes& outcomes) const {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t i = 0; i < batch_.size(); ++i) positions[tests_[batch_[i]].name()] = i;
  Outcomes merged = outcomes;
  try {
    read_tests(run_.report, [&](const TestRecord& test) {
      if (const auto position = positions.find(test.name); position != positions.end()) {
        auto& outcome = merged[position->second];
        outcome = std::max(outcome, outcome_in_report(test));
      }
    });
  } catch (const InputError&) {
    return false;  // the process did not get as far as a whole report
  }
  outcomes = std::move(merged);
  return true;
}

void Attempt::charge_culprits(Outcomes& outcomes, Outcome charge) const {
  const Stage stage = transcript_.stage();
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    const InventoryTest& test = tests_[batch_[i]];
    if ((stage == Stage::test && test.name() == transcript_.test()) ||
        (stage == Stage::suite_set_up && test.suite() == transcript_.suite())) {
      outcomes[i] = charge;
    }
  }
}

bool Attempt::is_suspect(const InventoryTest& test) const {
  if (transcript_.stage() == Stage::in_suite) return test.suite() == transcript_.suite();
  return transcript_.stage() != Stage::test && transcript_.stage() != Stage::suite_set_up;
}

std::string Attempt::ending() const {
  return (exit_ ? exit_->text() : "ran out of time") + last_words(last_errors_);
}

Findings Attempt::findings() const {
  Findings findings{.ending = ending()};
  Outcomes outcomes;
  for (const std::size_t i : batch_) {
    outcomes.push_back(transcript_.outcome_of(tests_[i].suite(), tests_[i].name()));
  }
  const bool reported = is_over() && add_report(outcomes);
  const bool any_failed = std::ranges::count(outcomes, Outcome::failed) > 0;
  // A printer of the binary's own can show failures of tests that it never showed to start.
  if (transcript_.global_set_up_failed() && (transcript_.tests_ended() > 0 || !any_failed) &&
      (reported || transcript_.tests_ended() > 0)) {
    return {.ending = findings.ending, .set_up_failed = true};
  }
  const bool exited = reported && exit_ && exit_->signal == 0;
  const bool clean = !is_over() || (exited && !transcript_.global_tear_down_failed() &&
                                    (exit_->ok() || (exit_->code == 1 && any_failed)));
  if (!exited) findings.charge = timed_out_ ? Outcome::timed_out : Outcome::crashed;
  if (!clean && !reported) charge_culprits(outcomes, findings.charge);

  findings.saw_no_test = std::ranges::none_of(outcomes, [](auto& o) { return o.has_value(); });
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    const std::optional<Outcome>& outcome = outcomes[i];
    const bool suspect = outcome == Outcome::passed && (reported || is_suspect(tests_[batch_[i]]));
    if (!clean && (suspect || findings.saw_no_test)) {
      findings.suspects.push_back(batch_[i]);
    } else if (outcome) {
      findings.settled.emplace_back(batch_[i], *outcome);
    } else if (!clean && !reported) {
      findings.unreached.push_back(batch_[i]);
    }
  }
  return findings;
}

}  // namespace skipbook
