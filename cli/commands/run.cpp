#include "cli/command.h"
#include "cli/progress.h"
#include "cli/setting_flags.h"
#include "client/binary/program_file.h"
#include "client/os/environment.h"
#include "client/os/stop_signals.h"
#include "client/os/system.h"
#include "client/wrap/wrapped_run.h"

namespace skipbook {
namespace {

class RunCommand : public Command {
 public:
  void declare(Flags& flags) override {
    settings_.declare(flags);
    flags.add_command(command_, "A GoogleTest binary and its arguments");
  }

  int run() override {
    const Exit exit = run_binary(TestBinary(command_));
    if (exit.signal != 0) end_by_signal(exit.signal);
    return exit.code;
  }

 private:
  Exit run_binary(const TestBinary& binary) const {
    if (binary.flags().runs_nothing()) return run_unchanged(binary.spec());
    remove_old_report(binary);
    if (has_plugin(binary.program())) return leave_to_plugin(binary);
    Decider decider(settings_.read());
    ProgressBar bar("Listing tests");
    const auto say_below_bar = [&](std::string_view line) {
      bar.clear();
      say(line);
    };
    return run_with_rules(binary, decider, {say_below_bar, bar.callback()});
  }

  Exit leave_to_plugin(const TestBinary& binary) const {
    ProcessSpec spec = binary.spec();
    spec.environment = settings_.as_variables();
    spec.environment["SKIPBOOK_EXECUTABLE"] =
        environment_variable("SKIPBOOK_EXECUTABLE").value_or(own_executable().string());
    return run_unchanged(spec);
  }

  SettingFlags settings_;
  std::vector<std::string> command_;
};

const Registration<RunCommand> registration({
    .name = "run",
    .summary = "Apply the rules to a GoogleTest binary that has no plugin",
    .example =
        "skipbook run --source manifests --project miopen -- ./tests --gtest_output=xml:r.xml",
});

}  // namespace
}  // namespace skipbook
