// The runs of one `skipbook report`. All are read and checked before any is sent, so a mistake in
// one file uploads nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/os/temporary_folder.h"
#include "client/upload/checkout.h"
#include "client/upload/read_run.h"
#include "client/upload/run_device.h"

namespace skipbook {

// What the user says of every run.
struct StatedRun {
  Settings settings;
  Checkout checkout;
  std::string binary;
  bool complete = false;
  bool all_binaries = false;
};

struct PreparedRun {
  std::string origin;  // the user's file
  RunHeader header;
  std::size_t tests = 0;
  std::filesystem::path body;
};

// Everything throws InputError.
class RunBatch {
 public:
  explicit RunBatch(StatedRun stated)
      : stated_(std::move(stated)), device_(stated_.settings.device) {}

  // Returns what the file itself says of its run.
  RunHeader add(const std::string& path, const TestCallback& each,
                const ProgressCallback& progress);
  // Call once. The bodies last as long as the batch.
  const std::vector<PreparedRun>& finish();

 private:
  RunHeader complete(ReadRun run);
  std::vector<std::string> all_binaries() const;

  StatedRun stated_;
  LocalDevice device_;
  TemporaryFolder folder_;
  std::vector<PreparedRun> runs_;
};

}  // namespace skipbook
