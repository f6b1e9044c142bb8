#include "client/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/setting_flags.h"
#include "client/binary/program_file.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"

namespace skipbook {
namespace {

constexpr std::size_t tests_shown = 10;

std::chrono::milliseconds from_seconds(double seconds) {
  return std::chrono::milliseconds(std::llround(seconds * 1000));
}

bool can_be_pruned(const Judgement& judgement) {
  return !judgement.devices.empty() && judgement.devices.front().count(Standing::healed) > 0;
}

void print_rule(const Rule& rule, const DeviceJudgement& here) {
  fmt::print("{}: {}  [{}] {}\n", printable(rule.source.text()),
             here.tests.empty() ? "matches nothing here"
                                : fmt::format("{} ({})", words_for(here.verdict),
                                              describe_counts(here, rule.action)),
             rule.id, printable(rule.reason));
  std::size_t failures = 0;
  for (const TestJudgement& test : here.tests) {
    if (test.standing < Standing::flaky || ++failures > tests_shown) continue;
    fmt::print("    {:9} {}\n", test.history.flaky ? "flaky" : name_of(test.history.last),
               printable(test.test->name));
  }
  if (failures > tests_shown) fmt::print("    and {} more\n", failures - tests_shown);
}

void print_rules(std::span<const Judgement> judgements) {
  std::size_t elsewhere = 0;
  for (const Judgement& judgement : judgements) {
    if (judgement.devices.empty()) {
      ++elsewhere;
    } else {
      print_rule(*judgement.rule, judgement.devices.front());
    }
  }
  fmt::print("{} for this device, of which {} can be narrowed or deleted; {} for others\n",
             counted(judgements.size() - elsewhere, "rule"),
             std::ranges::count_if(judgements, can_be_pruned), elsewhere);
}

class AuditCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add_command(command_, "A GoogleTest binary and its arguments");
    flags.add("--repeat", repeat_, "Runs of each test; 3 passes heal it, or 20 under a flaky rule")
        .between(1, 10'000);
    flags.add("--jobs", jobs_, "Processes at a time; they share the GPU").between(1, 256);
    flags.add("--timeout", timeout_, "Seconds for one test, or a suite's set-up")
        .between(0.01, 1e6);
    flags.add("--start-timeout", start_timeout_, "Seconds for a process to reach its first suite")
        .between(0.01, 1e6);
    flags.add("--unsupported", unsupported_, "Also run the tests of `unsupported` rules");
    flags.add("--json", json_, "Print JSON, for `prune --audit` and `report`");
    settings_.declare(flags, {"source", "project", "labels", "backend", "arch", "os", "rocm",
                              "cuda", "device", "revision", "required", "cache-dir", "token"});
  }

  int run() override {
    Auditor auditor = prepare();
    for (const std::string& line : auditor.status()) say(line);
    const StopSignals signals;
    ProgressBar bar("auditing " + counted(auditor.tests_to_run(), "test"));
    const auto [audit, trial] = auditor.run(signals, bar.callback());
    bar.clear();

    const Evidence evidence = combine({audit});
    const std::vector<Judgement> judgements = judge(auditor.rules(), evidence);
    json_ ? fmt::print("{}", audit_json(audit, judgements)) : print_rules(judgements);
    std::fflush(stdout);
    for (const std::string& note : trial.notes) say("note: " + note);
    say(fmt::format("{}ran {} of {} on {}; processes: {}",
                    audit.interrupted ? "stopped early, so the results are partial; " : "",
                    trial.histories.size(), counted(auditor.tests_to_run(), "covered test"),
                    describe_device(audit.observation.facts), trial.processes));
    if (!trial.failure.empty()) {
      say("error: " + trial.failure);
      return exit_bad_input;
    }
    return std::ranges::any_of(judgements, can_be_pruned) ? exit_findings : exit_fine;
  }

 private:
  Auditor prepare() const {
    const AuditOptions options{.trial = {.repeat = static_cast<std::size_t>(repeat_),
                                         .jobs = static_cast<std::size_t>(jobs_),
                                         .limits = {.test = from_seconds(timeout_),
                                                    .start = from_seconds(start_timeout_)}},
                               .unsupported = unsupported_};
    ProgressBar bar("listing tests");
    return {command_, settings_.read_with_source(built_in_settings(command_)), options,
            bar.callback()};
  }

  std::vector<std::string> command_;
  SettingFlags settings_;
  std::int64_t repeat_ = passes_needed(Action::skip);
  std::int64_t jobs_ = 1;
  double timeout_ = 300;
  double start_timeout_ = 600;
  bool unsupported_ = false;
  bool json_ = false;
};

const Registration<AuditCommand> audit_registration({
    .name = "audit",
    .summary = "Run the tests that rules cover on this device, to see which pass now",
    .example = "skipbook audit --source manifests --project example --json -- build/my_tests "
               "> audit.json\n\n"
               "It exits 1 if some rule can be narrowed or deleted; `skipbook prune` does that.",
});

}  // namespace
}  // namespace skipbook
