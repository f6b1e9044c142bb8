// A GoogleTest program with the user's arguments: how to list its tests, and how to start it.
#pragma once

#include <string>
#include <vector>

#include "client/binary/gtest_flags.h"
#include "client/os/process.h"
#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/inventory/record.h"

namespace skipbook {

// The binary's own rules are off in this environment, so that a plugin skips and tolerates none.
EnvironmentChanges without_rules();

// ": " and the last line of a program's errors, where a loader or a driver says what is wrong. Safe
// to print, and empty if there is none.
std::string last_words(std::string_view errors);

class TestBinary {
 public:
  // The program started, but gave no list of tests.
  struct CannotList : InputError {
    using InputError::InputError;
  };

  // Throws InputError.
  explicit TestBinary(std::vector<std::string> command);

  const std::string& program() const { return command_.front(); }
  // What evidence knows it by: its file's name, also behind a launcher. Empty if that is unclear.
  std::string name() const;
  const GtestFlags& flags() const { return flags_; }

  // The command as the user gave it.
  ProcessSpec spec() const { return {.command = command_}; }

  // The command with sharding turned off, however it was asked for.
  ProcessSpec unsharded_spec() const;

  // Lists the tests of every shard that the binary's filter selects, disabled ones too, in the
  // order that shards are dealt in. Parameters are whole unless the form is `text_listing`, as it
  // is before GoogleTest 1.8.1. Throws InputError.
  RunRecord list(const TestCallback& each, const ProgressCallback& progress = {},
                 const EnvironmentChanges& environment = {}) const;

 private:
  std::vector<std::string> command_;
  GtestFlags flags_;
};

}  // namespace skipbook
