#include "client/wrap/wrapped_run.h"

#include <fmt/core.h>

#include "client/binary/test_chooser.h"
#include "client/os/environment.h"
#include "client/os/stop_signals.h"
#include "client/os/temporary_folder.h"
#include "client/wrap/console.h"
#include "client/wrap/results.h"
#include "client/wrap/tolerant_process.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "plugin/system.h"

namespace skipbook {
namespace {

class WrappedRun {
 public:
  WrappedRun(const TestBinary& binary, const Plan& plan, const RunObserver& observer)
      : binary_(binary),
        plan_(plan),
        observer_(observer),
        chooser_(binary, plan.tests(), plan.listing()),
        results_(plan) {}

  Exit run(const Properties& properties) {
    const auto start = std::chrono::steady_clock::now();
    run_plain_tests();
    run_tolerant_tests();
    signals_.throw_if_received();
    if (!has_every_report_) return exit_;
    if (!binary_.flags().is_on("brief")) print_skipped_tests(plan_, results_);
    for (const std::string& line : summary_lines(plan_, results_)) observer_.say(line);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (report_) results_.write(*report_, properties, time.count());
    return exit_;
  }

 private:
  ChosenRun choose(std::span<const std::size_t> tests, const TemporaryFolder& folder) const {
    ChosenRun run = chooser_.choose(tests, folder.path(), report_ ? report_->form : TestsForm::xml);
    // A plugin behind a launcher or in a library has nothing left to do.
    run.spec.environment.merge(without_rules());
    signals_.throw_if_received();
    return run;
  }

  void run_plain_tests() {
    const std::vector<std::size_t> tests = plan_.tests_with(Role::plain);
    const bool rules_decide_some =
        !plan_.tests_with(Role::skipped).empty() || !plan_.tests_with(Role::tolerant).empty();
    if (tests.empty() && rules_decide_some) {
      // Bazel fails a sharded test whose binary did not touch this file.
      if (const auto file = environment_variable("GTEST_SHARD_STATUS_FILE"))
        replace_file(*file, "");
      return;
    }
    const ChosenRun run = choose(tests, plain_folder_);
    Process child(run.spec);
    const Exit exit = signals_.wait_forwarding(child);
    account_for(exit, results_.add_plain_run(run.report), tests.size());
  }

  void run_tolerant_tests() {
    std::vector<std::size_t> tests = plan_.tests_with(Role::tolerant);
    std::erase_if(tests, [&](std::size_t test) { return results_.has_run(test); });
    if (tests.empty()) return;
    const TemporaryFolder folder;
    // A report holds only the last repetition, so each has a process of its own.
    const long long repeat = binary_.flags().repeat();
    for (long long done = 0; done != repeat && may_go_on(); ++done) {
      observer_.say(
          fmt::format("running {} whose failures may be tolerated", counted(tests.size(), "test")));
      const ChosenRun run = choose(tests, folder);
      const TolerantExit ended = run_tolerant_process(run.spec, binary_.flags(), signals_);
      const std::optional<Results::Tally> tally = results_.add_tolerant_run(run.report);
      const bool is_explained = ended.exit.code == 1 && tally && tally->tolerated > 0 &&
                                tally->failures == 0 && ended.failure_lines <= tally->failure_lines;
      account_for(is_explained ? Exit{} : ended.exit, tally, tests.size());
    }
  }

  bool may_go_on() const {
    return !has_stopped_ && (exit_.ok() || !binary_.flags().is_on("fail_fast"));
  }

  void account_for(const Exit& exit, const std::optional<Results::Tally>& tally,
                   std::size_t chosen) {
    if (exit_.ok() || exit.signal != 0) exit_ = exit;
    has_stopped_ = !exit.ok() && (!tally || exit.signal != 0 || signals_.received() != 0);
    if (has_stopped_) signals_.dismiss();  // the binary's own way of ending says it
    const std::string ending = fmt::format("{} {}", printable(binary_.program()), exit.text());
    if (!tally) {
      has_every_report_ = false;
      observer_.say(ending + " and left no report, so not every test may have run");
      return;
    }
    if (tally->strangers > 0 || tally->ran != chosen) {
      observer_.say(fmt::format(
          "warning: the tests that ran ({}) are not those chosen ({}); a binary that sets its own "
          "filter, or whose tests change each time, needs the plugin",
          tally->ran, chosen));
    }
    if (!exit.ok() && tally->failures == 0) {
      const std::string text = ending + ", which no test's result explains";
      results_.add_outside_failure(text);
      observer_.say(text);
    }
  }

  StopSignals signals_;
  TemporaryFolder plain_folder_;
  const TestBinary& binary_;
  const Plan& plan_;
  const RunObserver& observer_;
  std::optional<ReportFile> report_ = binary_.flags().report_file();
  TestChooser chooser_;
  Results results_;
  Exit exit_;
  bool has_stopped_ = false;
  bool has_every_report_ = true;
};

}  // namespace

void remove_old_report(const TestBinary& binary) {
  const std::optional<ReportFile> report = binary.flags().report_file();
  if (report && os::is_plain_file(report->path.string())) os::remove_file(report->path.string());
}

Exit run_unchanged(const ProcessSpec& spec) {
  StopSignals signals;
  Process child(spec);
  const Exit exit = signals.wait_forwarding(child);
  signals.dismiss();
  return exit;
}

Exit run_with_rules(const TestBinary& binary, Decider& decider, const RunObserver& observer) {
  const auto announce = [&] {
    for (const std::string& line : decider.finish()) observer.say(line);
  };
  if (decider.sourced().state == SourcedRules::State::off) {
    announce();
    return run_unchanged(binary.spec());
  }
  std::optional<Plan> plan;
  try {
    plan.emplace(binary, decider, observer.progress);
  } catch (const TestBinary::CannotList& error) {
    if (decider.settings().required) throw;
    observer.say(fmt::format("warning: no rule is applied, so every test runs: {}", error.what()));
    return run_unchanged(binary.spec());
  }
  announce();
  Properties properties = decider.properties();
  if (const std::string name = binary.name(); !name.empty())
    properties.emplace_back("skipbook_binary", name);
  return WrappedRun(binary, *plan, observer).run(properties);
}

}  // namespace skipbook
