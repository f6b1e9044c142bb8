#include "core/suggest/suggest.h"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <map>
#include <set>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/setting_flags.h"
#include "client/binary/load_tests.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/facts/facts.h"
#include "core/inventory/read.h"
#include "core/rules/issue.h"

namespace skipbook {
namespace {

struct ReportArgument {
  std::string path;
  std::optional<Arch> arch;
};

Arch parse_arch_in(std::string_view place, std::string_view text) {
  return at_place(printable(place), [&] { return Arch::parse(text); });
}

// A file's own name may hold a `=`, as CI's `arch=gfx942/report.xml` does.
ReportArgument parse_argument(const std::string& text) {
  const std::size_t equals = text.find('=');
  std::error_code ignored;
  if (equals == std::string::npos || text.find('/') < equals ||
      std::filesystem::exists(text, ignored)) {
    return {.path = text};
  }
  return {text.substr(equals + 1), parse_arch_in(text, text.substr(0, equals))};
}

class SuggestCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("report", reports_, "XML or JSON reports, each as REPORT or ARCH=REPORT").required();
    settings_.declare_as(flags, "arch", "The arch of reports that record none");
    settings_.declare_as(flags, "os", "Likewise their OS, which tells how wide a `long` is");
    flags.add("--tests", lists_, "A test binary or its listing, to tell what the reports left out")
        .not_empty();
    settings_.declare_as(flags, "project",
                         "The manifest's project, if not the one that reports record");
    flags.add("--issue", issue_, "The rules' issue");
    flags.add("--reason", reason_, "The rules' reason");
  }

  int run() override {
    const Settings settings = settings_.read();
    suggest::Options options{.project = settings.project,
                             .reason = printable(trim(reason_)),
                             .issue = parse_issue(issue_)};
    stated_ = settings.stated;
    for (const std::string& report : reports_) read_report(parse_argument(report));
    for (const std::string& list : lists_) {
      ProgressBar bar("Reading " + printable(list));
      stream_tests(
          list, [&](const TestRecord& test) { observations_.add_listed(test); }, bar.callback());
    }
    if (projects_.size() > 1) {
      throw InputError(
          fmt::format("the reports are of the projects {} and {}, and a manifest has "
                      "one; give each project's reports separately",
                      *projects_.begin(), *projects_.rbegin()));
    }
    if (options.project.empty() && !projects_.empty()) options.project = *projects_.begin();

    ProgressBar bar("Finding rules");
    const auto suggestion = suggest::suggest_rules(observations_, options, bar.callback());
    bar.clear();
    fmt::print("{}", suggestion.manifest);
    for (const std::string& test : suggestion.left_out) {
      omissions_.push_back(test + ": no pattern tells it from a test that did not fail");
    }
    for (const std::string& omission : omissions_) say("left out: " + omission);
    summarize(suggestion);
    return omissions_.empty() ? exit_fine : exit_findings;
  }

 private:
  void read_report(const ReportArgument& report) {
    const std::string name = report.path == "-" ? "standard input" : printable(report.path);
    ProgressBar bar("Reading " + name);
    const auto add = [&](const TestRecord& test) { observations_.add_result(test); };
    RunRecord run = report.path == "-" ? read_tests(std::cin, name, add, bar.callback())
                                       : read_tests(report.path, add, bar.callback());
    if (run.tests > 0 && !observations_.has_results()) {
      throw InputError(name + " is a listing, with no outcomes; give a run's XML or JSON report");
    }
    const Arch arch = arch_of(report, name, run);
    if (stated_.os && property(run.properties, "skipbook_os").empty()) {
      set_property(run.properties, "skipbook_os", std::string(name_of(*stated_.os)));
    }
    observations_.end_report(arch, run);
    if (const auto project = property(run.properties, "skipbook_project"); !project.empty()) {
      projects_.insert(at_place(name, [&] { return parse_project(project); }));
    }
    for (const std::string key : {"rocm", "cuda", "os", "gpus", "labels"}) {
      const std::string_view value = property(run.properties, "skipbook_" + key);
      if (value.empty()) continue;
      if (facts_.try_emplace(arch.name + key, value).first->second != value) varied_fact_ = key;
    }
    if (const std::size_t count = run.failures_outside_tests.size(); count > 0) {
      omissions_.push_back(fmt::format("{} has {} outside any test, which no rule can cover", name,
                                       counted(count, "failure")));
    }
  }

  Arch arch_of(const ReportArgument& report, const std::string& name, const RunRecord& run) const {
    const std::string_view text = property(run.properties, "skipbook_arch");
    if (text.empty()) {
      if (report.arch) return *report.arch;
      if (stated_.arch) return *stated_.arch;
      throw InputError(fmt::format(
          "{} does not record its arch; give it as ARCH=REPORT, such as gfx1100={}, or with --arch",
          name, printable(report.path)));
    }
    Arch recorded = parse_arch_in(name, text);
    if (report.arch && report.arch->name != recorded.name) {
      throw InputError(fmt::format("{} records the arch {}, not {}", name, recorded.text(),
                                   report.arch->text()));
    }
    if (report.arch) recorded.features.merge(Arch::Features(report.arch->features));
    return recorded;
  }

  void summarize(const suggest::Suggestion& suggestion) const {
    if (suggestion.has_guess) {
      say("note: some wildcards rest on reports that do not say whether they hold every test; "
          "--tests BINARY checks them");
    }
    if (suggestion.has_doubt) {
      say("note: some failures are named one by one, as their reports may show only part of a "
          "suite; --tests BINARY settles that");
    }
    if (suggestion.flaky > 0 && !varied_fact_.empty()) {
      say(
          fmt::format("note: reports of one arch differ in '{}', so a test that looks flaky may "
                      "need that key instead",
                      varied_fact_));
    }
    say(fmt::format("{} for {} in {}{}", counted(suggestion.rules, "rule"),
                    counted(suggestion.failures, "failure"), counted(reports_.size(), "report"),
                    suggestion.flaky > 0 ? fmt::format("; {} flaky", suggestion.flaky) : ""));
  }

  std::vector<std::string> reports_;
  std::vector<std::string> lists_;
  SettingFlags settings_;
  std::string issue_{untracked_issue};
  std::string reason_;

  Facts stated_;
  suggest::Observations observations_;
  std::set<std::string> projects_;
  std::map<std::string, std::string> facts_;  // the first value of each, by arch and key
  std::string varied_fact_;
  std::vector<std::string> omissions_;
};

const Registration<SuggestCommand> suggest_registration({
    .name = "suggest",
    .summary = "Write a manifest from the failures in reports",
    .example = "skipbook suggest --issue example/lib#42 gfx1100=navi.xml gfx942=mi300.json",
});

}  // namespace
}  // namespace skipbook
