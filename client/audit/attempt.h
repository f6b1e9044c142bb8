// One process that runs a batch of tests, and what it shows of each.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "client/audit/transcript.h"
#include "client/binary/test_chooser.h"
#include "client/os/temporary_folder.h"

namespace skipbook {

// Positions in the binary's inventory.
using Batch = std::vector<std::size_t>;

struct TimeLimits {
  std::chrono::milliseconds test;   // also for a suite's set-up or tear-down, and for the exit
  std::chrono::milliseconds start;  // until the first suite begins
};

struct Findings {
  std::vector<std::pair<std::size_t, Outcome>> settled;
  Batch unreached;  // the process ended before their turn
  // The process ended badly outside any test, and one of these may have caused it.
  Batch suspects;
  Outcome charge = Outcome::failed;  // for the one that did
  std::string ending;                // how it ended, for people
  bool saw_no_test = false;
  bool set_up_failed = false;  // no test can be judged
};

class Attempt {
 public:
  // Starts the process. The destructor ends it, and all that it started. Throws InputError.
  Attempt(const TestBinary& binary, const TestChooser& chooser, const Inventory& tests, Batch batch,
          TimeLimits limits);

  // Reads what the process has printed, waiting at most `patience`. Returns whether there was any.
  bool follow(std::chrono::milliseconds patience);
  bool is_over() const { return exit_ || timed_out_; }
  std::size_t tests_ended() const { return transcript_.tests_ended(); }

  // Before it is over, only the tests that have ended are settled.
  Findings findings() const;

 private:
  using Outcomes = std::vector<std::optional<Outcome>>;  // for each of the batch

  bool add_report(Outcomes& outcomes) const;
  void charge_culprits(Outcomes& outcomes, Outcome charge) const;
  bool is_suspect(const InventoryTest& test) const;
  std::string ending() const;

  const Inventory& tests_;
  Batch batch_;
  TimeLimits limits_;
  TemporaryFolder folder_;
  ChosenRun run_;
  Process process_;
  Transcript transcript_;
  Deadline deadline_;
  std::optional<Exit> exit_;
  bool timed_out_ = false;
  std::string last_errors_;
};

}  // namespace skipbook
