#include "client/audit/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <list>
#include <unordered_set>
#include <utility>

#include "core/base/text.h"

namespace skipbook {
namespace {

using namespace std::chrono_literals;

// Halving finds one culprit among a million tests with 20 bad endings in a row. With more than
// this, the fault lies with no one test, and all suspects are charged together.
constexpr std::size_t most_bad_endings = 24;
constexpr std::size_t weight_of_hang = 4;  // it costs a whole timeout

class Trial {
 public:
  Trial(const TestBinary& binary, const Inventory& tests, const RunRecord& listing,
        const TrialOptions& options, const StopSignals& signals)
      : binary_(binary),
        tests_(tests),
        chooser_(binary, tests, listing),
        options_(options),
        signals_(signals) {}

  TrialResult run(const Batch& chosen, const ProgressCallback& progress) && {
    for (std::size_t round = 0; round < options_.repeat && !must_stop(); ++round) {
      queue_round(chosen);
      done_ = (round + 1) * chosen.size();
      for (const Batch& batch : queue_) done_ -= batch.size();
      run_queue([&](std::size_t done) {
        if (progress) progress(done, options_.repeat * chosen.size());
      });
    }
    return std::move(result_);
  }

 private:
  bool must_stop() const { return signals_.received() != 0 || !result_.failure.empty(); }

  // Tests that have failed run apart from the rest, whose process can then end cleanly. So a fault
  // that shows only at the exit is not hidden behind another.
  void queue_round(const Batch& chosen) {
    Batch sound;
    Batch troubled;
    for (const std::size_t test : chosen) {
      if (retired_.contains(test)) continue;
      (failed_.contains(test) ? troubled : sound).push_back(test);
    }
    for (const Batch* batch : {&troubled, &sound}) {
      queue_in_parts(*batch,
                     std::max(options_.jobs, chooser_.cheapest_parts(*batch, options_.start_up)));
    }
  }

  // At the front, so that the search for a culprit goes deep first.
  void queue_in_parts(const Batch& batch, std::size_t parts) {
    parts = std::min(parts, batch.size());
    for (std::size_t part = parts; part-- > 0;) {
      const auto edge = [&](std::size_t n) {
        return batch.begin() + static_cast<std::ptrdiff_t>(n * batch.size() / parts);
      };
      queue_.emplace_front(edge(part), edge(part + 1));
    }
  }

  void run_queue(const std::function<void(std::size_t)>& show) {
    std::list<Attempt> running;
    bool busy = true;
    while (!must_stop() && !(queue_.empty() && running.empty())) {
      while (running.size() < options_.jobs && !queue_.empty()) {
        running.emplace_back(binary_, chooser_, tests_, std::move(queue_.front()), options_.limits);
        queue_.pop_front();
        ++result_.processes;
      }
      auto patience = std::exchange(busy, false) ? 0ms : 10ms;
      std::size_t in_progress = 0;
      std::erase_if(running, [&](Attempt& attempt) {
        busy = attempt.follow(std::exchange(patience, 0ms)) || busy;
        // A signal that was sent to all of a job's processes is not a test's crash.
        if (attempt.is_over() && signals_.received() == 0) take(attempt.findings());
        if (!attempt.is_over()) in_progress += attempt.tests_ended();
        return attempt.is_over();
      });
      show(done_ + in_progress);
    }
    for (const Attempt& attempt : running) take(attempt.findings());
  }

  void take(const Findings& findings) {
    if (findings.set_up_failed) {
      result_.failure = fmt::format("the global set-up of {} failed, and it {}",
                                    printable(binary_.program()), findings.ending);
      return;
    }
    has_seen_a_test_ = has_seen_a_test_ || !findings.saw_no_test;
    for (const auto& [test, outcome] : findings.settled) record(test, outcome);
    queue_in_parts(findings.unreached, 1);
    if (findings.suspects.empty()) {
      bad_endings_ = 0;
    } else {
      search(findings);
    }
  }

  void search(const Findings& findings) {
    const Batch& suspects = findings.suspects;
    const bool had_company = !findings.settled.empty();
    bad_endings_ += findings.charge == Outcome::timed_out ? weight_of_hang : 1;
    const bool is_hopeless = bad_endings_ > most_bad_endings;
    if (is_hopeless && !has_seen_a_test_) {
      result_ = {.processes = result_.processes};
      result_.failure =
          fmt::format("before any test, {} {}", printable(binary_.program()), findings.ending);
    } else if (had_company || (suspects.size() > 1 && !is_hopeless)) {
      queue_in_parts(suspects, had_company ? 1 : 2);
    } else {
      for (const std::size_t test : suspects) record(test, findings.charge);
      retired_.insert(suspects.begin(), suspects.end());
      result_.notes.push_back(
          fmt::format("charged to {}{}: outside any test, the process {}",
                      printable(tests_[suspects.front()].name()),
                      suspects.size() > 1 ? fmt::format(" and {} more", suspects.size() - 1) : "",
                      findings.ending));
    }
  }

  // Passes of a build that also fails prove nothing, in whatever order they came.
  void record(std::size_t test, Outcome outcome) {
    ++done_;
    History& history = result_.histories[test];
    if (outcome == Outcome::passed) passed_.insert(test);
    if (is_failure(outcome)) failed_.insert(test);
    // It cannot heal in this audit, and each further round would cost a start-up or the whole wait.
    if (outcome == Outcome::crashed || outcome == Outcome::timed_out) retired_.insert(test);
    if (is_failure(outcome) || !failed_.contains(test)) history.record(outcome);
    history.flaky = passed_.contains(test) && failed_.contains(test);
  }

  const TestBinary& binary_;
  const Inventory& tests_;
  TestChooser chooser_;
  const TrialOptions& options_;
  const StopSignals& signals_;
  std::deque<Batch> queue_;
  std::unordered_set<std::size_t> passed_;
  std::unordered_set<std::size_t> failed_;
  std::unordered_set<std::size_t> retired_;
  std::size_t bad_endings_ = 0;
  bool has_seen_a_test_ = false;
  std::size_t done_ = 0;
  TrialResult result_;
};

}  // namespace

TrialResult run_trial(const TestBinary& binary, const Inventory& tests, const RunRecord& listing,
                      const Batch& chosen, const TrialOptions& options, const StopSignals& signals,
                      const ProgressCallback& progress) {
  return Trial(binary, tests, listing, options, signals).run(chosen, progress);
}

}  // namespace skipbook
