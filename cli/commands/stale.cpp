#include <fmt/core.h>

#include "cli/command.h"
#include "cli/setting_flags.h"
#include "client/audit/saved_audits.h"
#include "client/http/report_request.h"
#include "client/rules/source.h"
#include "core/base/error.h"
#include "core/evidence/stale_report.h"
#include "core/match/matcher.h"

namespace skipbook {
namespace {

std::string ask_server(const Settings& settings) {
  if (!is_url(settings.source)) {
    throw InputError(
        "evidence comes from a server or from audits; give --source URL, or --audit FILE");
  }
  ServerUrl::Parameters parameters;
  if (!settings.project.empty()) parameters.emplace_back("project", settings.project);
  return get_report(ServerUrl(settings.source), "/stale", parameters, settings);
}

std::string judge_audits(Settings settings, const std::vector<std::string>& paths) {
  const Evidence evidence = read_audits(paths, settings.project);
  settings.project = evidence.project;
  settings.required = true;  // else an outage would read as nothing to report
  const SourcedRules sourced = get_rules(settings);
  const RuleSet& rule_set = sourced.snapshot.rule_set;
  StaleReport report;
  report.add(rule_set.revision, evidence,
             judge(rules_for_project(rule_set.rules, evidence.project), evidence, today()));
  return report.json();
}

class StaleCommand : public Command {
 public:
  void declare(Flags& flags) override {
    settings_.declare(flags, {"source", "project", "token"});
    flags
        .add(
            "--audit", audits_,
            "Judge on these results of `audit --json`, not on a server's runs; - is standard input")
        .shown_as("FILE");
    flags.add("--all", all_, "Also show the rules that are still needed, flaky or not audited");
    flags.add("--json", json_, "Print JSON, which has every rule");
  }

  int run() override {
    const Settings settings = settings_.read_with_source();
    const std::string json =
        audits_.empty() ? ask_server(settings) : judge_audits(settings, audits_);
    const StaleText stale = stale_text(json, all_);
    fmt::print("{}", json_ ? json : stale.text);
    return stale.has_findings ? exit_findings : exit_fine;
  }

 private:
  SettingFlags settings_;
  std::vector<std::string> audits_;
  bool all_ = false;
  bool json_ = false;
};

const Registration<StaleCommand> stale_registration({
    .name = "stale",
    .summary = "Show the rules that are healed, too broad, dead or overdue",
    .example = "skipbook stale --source https://skips.example.org --project example\n"
               "skipbook stale --source manifests --audit gfx90a.json gfx1100.json",
});

}  // namespace
}  // namespace skipbook
