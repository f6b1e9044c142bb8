#include "client/binary/test_binary.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "client/binary/program_file.h"
#include "client/os/stop_signals.h"
#include "client/os/temporary_folder.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inventory/read.h"

namespace skipbook {

EnvironmentChanges without_rules() {
  return {{"SKIPBOOK_SOURCE", "none"},
          {"SKIPBOOK_REQUIRED", std::nullopt},
          {"SKIPBOOK_REVISION", std::nullopt},
          {"SKIPBOOK_UNSKIP", std::nullopt}};
}

std::string last_words(std::string_view errors) {
  errors = trim(errors);
  if (errors.empty()) return "";
  return ": " + printable(errors.substr(errors.rfind('\n') + 1, 400));
}

TestBinary::TestBinary(std::vector<std::string> command)
    : command_(std::move(command)), flags_(command_) {}

// Where the command has several programs it takes them all, so two binaries never share a name.
std::string TestBinary::name() const {
  std::string name;
  for (const std::string& word : command_) {
    if (!is_program(word)) continue;
    name += (name.empty() ? "" : " ") + std::filesystem::canonical(word).filename().string();
  }
  const bool has_only_flags =
      std::all_of(command_.begin() + 1, command_.end(),
                  [](const std::string& word) { return word.starts_with('-'); });
  return name.empty() && has_only_flags ? program() : name;
}

ProcessSpec TestBinary::unsharded_spec() const {
  ProcessSpec unsharded = spec();
  unsharded.environment = {{"GTEST_TOTAL_SHARDS", std::nullopt},
                           {"GTEST_SHARD_INDEX", std::nullopt}};
  if (flags_.is_argument("total_shards") || flags_.is_argument("shard_index")) {
    unsharded.command.emplace_back("--gtest_total_shards=-1");
    unsharded.command.emplace_back("--gtest_shard_index=-1");
  }
  return unsharded;
}

RunRecord TestBinary::list(const TestCallback& each, const ProgressCallback& progress,
                           const EnvironmentChanges& environment) const {
  StopSignals signals;
  const TemporaryFolder folder;
  // JSON, since GoogleTest's XML drops control characters from parameters.
  const std::filesystem::path report = folder.path() / "listing.json";
  ProcessSpec listing = unsharded_spec();
  listing.command.emplace_back("--gtest_list_tests");
  listing.command.push_back("--gtest_output=json:" + report.string());
  listing.environment.insert(environment.begin(), environment.end());
  listing.input = {Redirect::null};
  listing.output = {Redirect::file, folder.path() / "listing.txt"};
  listing.errors = {Redirect::capture};

  const ProgressCallback on_progress = [&](std::uint64_t done, std::uint64_t total) {
    signals.throw_if_received();
    if (progress) progress(done, total);
  };
  Process child(listing);
  const Exit exit = signals.wait_forwarding(child, [&] { on_progress(0, 0); });
  if (!exit.ok()) {
    throw CannotList(fmt::format("{} --gtest_list_tests {}{}", printable(program()), exit.text(),
                                 last_words(child.errors())));
  }
  const std::filesystem::path& file = exists(report) ? report : listing.output.path;
  const std::uint64_t size = file_size(file);
  std::ifstream in(file, std::ios::binary);
  try {
    return read_tests(
        in, "the listing of " + program(), each,
        [&](std::uint64_t done, std::uint64_t /*total*/) { on_progress(done, size); });
  } catch (const UnreadableTests& error) {
    throw CannotList(error.what());
  }
}

}  // namespace skipbook
