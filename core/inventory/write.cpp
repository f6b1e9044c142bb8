#include "core/inventory/write.h"

#include <ostream>

#include "core/inventory/report_syntax.h"

namespace skipbook {
namespace {

using Level = ReportSyntax::Level;

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t disabled = 0;
  std::size_t skipped = 0;

  void add(TestOutcome outcome) {
    ++tests;
    if (outcome == TestOutcome::failed) ++failures;
    if (outcome == TestOutcome::not_run) ++disabled;
    if (outcome == TestOutcome::skipped) ++skipped;
  }
};

void write_details(ReportSyntax& syntax, const Properties& details) {
  std::string_view seconds = property(details, "time");
  if (seconds.ends_with('s')) seconds.remove_suffix(1);
  syntax.field("time", seconds.empty() ? "0" : seconds);
  for (const auto& [name, value] : details) {
    if (name != "time") syntax.field(name, value);
  }
}

void open_group(ReportSyntax& syntax, Level level, const SuiteRecord& group, const Counts& counts) {
  syntax.open(level);
  syntax.field("name", group.name);
  syntax.field("tests", std::to_string(counts.tests));
  syntax.field("failures", std::to_string(counts.failures));
  syntax.field("disabled", std::to_string(counts.disabled));
  syntax.field("skipped", std::to_string(counts.skipped));
  syntax.field("errors", "0");
  write_details(syntax, group.details);
  syntax.properties(level, group.properties);
}

void write_test(ReportSyntax& syntax, const TestRecord& test) {
  const bool is_named = !test.name.empty();
  const bool ran = test.outcome != TestOutcome::not_run;
  const std::string_view result = test.outcome == TestOutcome::skipped ? "skipped" : "completed";
  syntax.open(Level::test);
  syntax.field("name", is_named ? test.short_name() : "");
  if (!test.value_param.empty()) syntax.field("value_param", test.value_param);
  if (!test.type_param.empty()) syntax.field("type_param", test.type_param);
  syntax.field("status", ran ? "run" : "notrun");
  syntax.field("result", ran ? result : "suppressed");
  write_details(syntax, test.details);
  syntax.field("classname", is_named ? test.suite.name : "");
  syntax.results(test);
  syntax.properties(Level::test, test.properties);
  syntax.close(Level::test);
}

}  // namespace

void write_report(std::ostream& out, const RunRecord& run, const TestSource& source) {
  const auto each_test = [&](const TestCallback& each) {
    source(each);
    if (run.failures_outside_tests.empty()) return;
    each({.suite = {"NonTestSuiteFailure"},
          .outcome = TestOutcome::failed,
          .failures = run.failures_outside_tests});
  };

  Counts total;
  std::vector<Counts> suites;
  std::string suite;
  each_test([&](const TestRecord& test) {
    if (test.suite.name != suite) suites.emplace_back();
    suite = test.suite.name;
    suites.back().add(test.outcome);
    total.add(test.outcome);
  });

  std::string text;
  const auto syntax = run.form == TestsForm::json ? make_json_syntax(text) : make_xml_syntax(text);
  open_group(*syntax, Level::run, {"AllTests", run.details, run.properties}, total);
  std::size_t opened = 0;
  std::size_t left_in_suite = 0;
  each_test([&](const TestRecord& test) {
    if (left_in_suite == 0) {
      left_in_suite = suites.at(opened).tests;
      open_group(*syntax, Level::suite, test.suite, suites[opened++]);
    }
    write_test(*syntax, test);
    if (--left_in_suite == 0) syntax->close(Level::suite);
    out << text;
    text.clear();
  });
  syntax->close(Level::run);
  out << text;
}

}  // namespace skipbook
