#include "client/audit/audit.h"

#include <fmt/format.h>

#include <random>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/selection.h"
#include "core/upload/run_header.h"

namespace skipbook {
namespace {

Device whole_device(const Settings& settings) {
  Detector detector({.stated = settings.stated, .index = settings.device});
  detector.learn_all();
  if (!detector.device().facts.backend) {
    throw InputError("no GPU runtime was found, so no rule applies; state --arch or --backend");
  }
  return detector.device();
}

Settings on_device(Settings settings, const Device& device) {
  settings.stated = device.facts;
  settings.unskip.clear();
  return settings;
}

std::string random_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

}  // namespace

Auditor::Auditor(std::vector<std::string> command, const Settings& settings,
                 const AuditOptions& options, const ProgressCallback& progress)
    : binary_(std::move(command)),
      options_(options),
      device_(whole_device(settings)),
      decider_(on_device(settings, device_)) {
  if (decider_.sourced().snapshot.rule_set.revision.empty()) {
    throw InputError("there are no rules to audit: " + decider_.sourced().warning);
  }
  if (const auto& all = decider_.sourced().snapshot.rule_set.rules;
      settings.project.empty() && rules().empty() && !all.empty()) {
    throw InputError(fmt::format(
        "every rule is of a project, such as {}; give --project or set SKIPBOOK_PROJECT",
        quote(all.front().project)));
  }
  if (binary_.flags().runs_nothing()) {
    throw InputError("with these arguments the binary would run no test");
  }
  list(progress);
}

void Auditor::list(const ProgressCallback& progress) {
  observation_ = {.binary = binary_.name(), .facts = device_.facts};
  Selection selection(rules(), device_.facts);
  ShardDealer dealer(binary_.flags());
  std::unordered_set<std::string_view> names;
  const auto start = std::chrono::steady_clock::now();
  const auto add = [&](const TestRecord& test) {
    const std::size_t position = tests_.size();
    if (position == 0) options_.trial.start_up = std::chrono::steady_clock::now() - start;
    tests_.add_without_params(test);
    const auto deal = dealer.deal(test.suite.name, test.name);
    if (!selection.wants(test.view()) || !names.insert(tests_[position].name()).second) return;
    observation_.tests.push_back({.test = known_test(test.view())});
    positions_.push_back(position);
    const auto hits = decider_.decide(test.view());
    if (hits.empty() || !deal.ours || !deal.runnable) return;
    if (hits.front()->action == Action::unsupported && !options_.unsupported) {
      ++unsupported_;
    } else {
      chosen_.push_back(position);
    }
  };
  listing_ = binary_.list(add, progress, without_rules());
  is_filtered_ = listing_.form == TestsForm::text_listing ? binary_.flags().filter().has_value()
                                                          : listing_.stated_tests != tests_.size();
  if (!is_filtered_) observation_.listed = selection.keys();
}

std::vector<std::string> Auditor::status() const {
  std::vector<std::string> lines = decider_.finish("will not be audited");
  if (!device_.facts.arch && device_.facts.backend != Backend::cpu) {
    lines.emplace_back("warning: passes on an unknown arch prune nothing; state --arch");
  }
  for (const std::string& note : device_.notes) lines.push_back("note: " + printable(note));
  if (is_filtered_) lines.emplace_back("note: tests outside the filter are not audited");
  if (unsupported_ > 0) {
    lines.push_back(fmt::format("note: leaving out {} of `unsupported` rules; see --unsupported",
                                counted(unsupported_, "test")));
  }
  return lines;
}

Auditor::Result Auditor::run(const StopSignals& signals, const ProgressCallback& progress) {
  const UnixMilliseconds started = unix_now_ms();
  TrialResult trial =
      run_trial(binary_, tests_, listing_, chosen_, options_.trial, signals, progress);
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    if (const auto history = trial.histories.find(positions_[i]);
        history != trial.histories.end()) {
      observation_.tests[i].history = history->second;
    }
  }
  return {{.id = random_id(),
           .started = started,
           .project = decider_.settings().project,
           .revision = decider_.sourced().snapshot.rule_set.revision,
           .interrupted = signals.received() != 0 || !trial.failure.empty(),
           .observation = std::move(observation_)},
          std::move(trial)};
}

}  // namespace skipbook
