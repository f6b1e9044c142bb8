// Runs chosen tests of a binary several times over, in as few processes as their crashes allow.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "client/audit/attempt.h"
#include "client/os/stop_signals.h"

namespace skipbook {

struct TrialOptions {
  std::size_t repeat = 0;
  std::size_t jobs = 0;
  TimeLimits limits{};
  std::chrono::duration<double> start_up{};  // of the binary, as far as it is known
};

struct TrialResult {
  std::unordered_map<std::size_t, History> histories;  // by position; none for a test not reached
  std::size_t processes = 0;
  std::vector<std::string> notes;  // safe to print
  std::string failure;             // why the trial could not go on, if it could not
};

// Returns what it has so far once a signal has come. Progress counts runs of tests.
TrialResult run_trial(const TestBinary& binary, const Inventory& tests, const RunRecord& listing,
                      const Batch& chosen, const TrialOptions& options, const StopSignals& signals,
                      const ProgressCallback& progress);

}  // namespace skipbook
