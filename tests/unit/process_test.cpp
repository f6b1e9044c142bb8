#include "client/os/process.h"

#include <gtest/gtest.h>

#include <csignal>

#include "client/os/temporary_folder.h"
#include "core/base/error.h"
#include "core/base/file.h"

namespace skipbook {
namespace {

using namespace std::chrono_literals;

ProcessSpec shell(const std::string& script) {
  return {.command = {"sh", "-c", script},
          .output = {Redirect::capture},
          .errors = {Redirect::capture},
          .own_group = true};
}

TEST(Process, CapturesBothStreamsWhateverTheirSize) {
  Process child(shell("head -c 300000 /dev/zero >&2; echo out; exit 3"));
  EXPECT_EQ(child.wait().value_or(Exit{}).text(), "exited with code 3");
  EXPECT_EQ(child.output(), "out\n");
  EXPECT_EQ(child.errors().size(), 300000);
}

TEST(Process, DropsOutputPastTheLimit) {
  ProcessSpec spec = shell("echo abcdef; head -c 300000 /dev/zero");
  spec.capture_limit = 3;
  Process child(spec);
  EXPECT_TRUE(child.wait());
  EXPECT_EQ(child.output(), "abc");
}

TEST(Process, ChangesTheEnvironmentAndRedirectsToFiles) {
  const TemporaryFolder folder;
  replace_file(folder.path() / "in", "input ");
  ProcessSpec spec = shell("cat; echo $ADDED ${HOME-unset}");
  spec.environment = {{"ADDED", "added"}, {"HOME", std::nullopt}};
  spec.input = {Redirect::file, folder.path() / "in"};
  spec.output = {Redirect::file, folder.path() / "out"};
  Process(spec).wait();
  EXPECT_EQ(read_file(folder.path() / "out", mebibyte), "input added unset\n");
}

TEST(Process, KeepsTheExitCodeWhereChildSignalsWereIgnored) {
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(Process(shell("exit 7")).wait().value_or(Exit{}).code, 7);
}

TEST(Process, DoesNotWaitForAGrandchildThatHoldsThePipes) {
  Process child(shell("echo done; yes >&2 & exit 0"));
  EXPECT_TRUE(child.wait());
  EXPECT_EQ(child.output(), "done\n");
}

TEST(Process, GivesUpAtTheDeadlineAndCanBeKilled) {
  Process child(shell("sleep 600"));
  EXPECT_FALSE(child.wait(deadline_in(10ms)));
  child.kill();
  EXPECT_EQ(child.wait().value_or(Exit{}).signal, SIGKILL);
}

TEST(Process, RefusesAMissingProgram) {
  EXPECT_THROW(Process({.command = {"/no/such/program"}}), InputError);
}

TEST(TemporaryFolder, IsPrivateAndGoesWithItsContent) {
  namespace fs = std::filesystem;
  fs::path path;
  {
    const TemporaryFolder folder;
    path = folder.path();
    replace_file(path / "file", "text");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  }
  EXPECT_FALSE(fs::exists(path));
}

}  // namespace
}  // namespace skipbook
