#include "client/wrap/results.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "client/binary/failure_line.h"
#include "client/run/outcome.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inventory/read.h"
#include "core/inventory/write.h"

namespace skipbook {
namespace {

// gmock says this after the report is written, and exits with 1, as a failed test does.
constexpr std::string_view leaked_mock = "ERROR: this mock object";

void add_rule(TestRecord& test, const Rule& rule) {
  for (const auto& [name, value] : test_properties(rule))
    set_property(test.properties, name, value);
}

// A report puts the place on a line before the text that `fails_with` is about.
bool is_tolerated(const TestRecord& test, std::span<const Rule* const> rules) {
  std::vector<Glob> globs;
  for (const Rule* rule : rules) globs.push_back(rule->fails_with.value_or(Glob("*")));
  std::vector<std::string> texts;
  texts.reserve(test.failures.size());
  for (const std::string& text : test.failures) texts.push_back(text.substr(text.find('\n') + 1));
  return tolerates(globs, texts);
}

}  // namespace

std::size_t count_failure_lines(std::string_view text) {
  std::size_t count = 0;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    const std::string_view line = text.substr(0, end);
    if (is_failure_line(line) || line.find(leaked_mock) != std::string_view::npos) ++count;
    text.remove_prefix(end + 1);
  }
  return count;
}

std::optional<Results::Tally> Results::read_run(
    const std::filesystem::path& report,
    const std::function<void(const TestRecord&, Tally&)>& each) {
  Tally tally;
  RunRecord run;
  try {
    run = read_tests(report, [&](const TestRecord& test) {
      if (test.outcome == TestOutcome::not_run) return;
      ++tally.ran;
      each(test, tally);
    });
  } catch (const UnreadableTests&) {
    return std::nullopt;
  }
  tally.failures += run.failures_outside_tests.size();
  for (std::string& text : run.failures_outside_tests) add_outside_failure(std::move(text));
  for (const auto& [name, value] : run.properties) set_property(run_.properties, name, value);
  if (run_.details.empty()) run_.details = run.details;
  return tally;
}

std::optional<Results::Tally> Results::add_plain_run(const std::filesystem::path& report) {
  plain_report_ = report;
  return read_run(report, [&](const TestRecord& test, Tally& tally) {
    if (test.outcome == TestOutcome::failed) ++tally.failures;
    if (const std::optional<std::size_t> decided = plan_.find_decided(test.name)) {
      ran_[*decided] = test;
      ++tally.strangers;
    }
  });
}

std::optional<Results::Tally> Results::add_tolerant_run(const std::filesystem::path& report) {
  return read_run(report, [&](const TestRecord& test, Tally& tally) {
    for (const std::string& text : test.failures) {
      tally.failure_lines += 1 + count_failure_lines(text + "\n");
    }
    const std::optional<std::size_t> decided = plan_.find_decided(test.name);
    const bool is_tolerant = decided && plan_.role(*decided) == Role::tolerant;
    const TestRecord result = is_tolerant ? judged(*decided, test) : test;
    if (!is_tolerant) ++tally.strangers;
    if (result.outcome == TestOutcome::failed) {
      ++tally.failures;
    } else if (test.outcome == TestOutcome::failed) {
      ++tally.tolerated;
    }
    if (!decided) {
      for (const std::string& text : test.failures) add_outside_failure(test.name + ": " + text);
    } else if (TestRecord& kept = ran_[*decided]; kept.outcome != TestOutcome::failed) {
      kept = result;  // a later repetition never hides a failure
    }
  });
}

TestRecord Results::judged(std::size_t test, TestRecord record) const {
  const std::span<const Rule* const> rules = plan_.rules(test);
  add_rule(record, *rules.front());
  if (record.outcome == TestOutcome::failed && is_tolerated(record, rules)) {
    record.outcome = TestOutcome::skipped;
    const std::string text = fmt::format("{}", fmt::join(record.failures, "\n"));
    set_property(record.properties, "skipbook_failure", text);
    record.skip_message = skip_message(*rules.front()) + "\nThis failure is tolerated:\n" + text;
    record.failures.clear();
  }
  return record;
}

void Results::add_outside_failure(std::string text) {
  run_.failures_outside_tests.push_back(std::move(text));
}

TestRecord Results::record_of(std::size_t test) const {
  if (has_run(test)) return ran_.at(test);
  const InventoryTest& listed = plan_.tests()[test];
  TestRecord record{.suite = {std::string(listed.suite())},
                    .name = std::string(listed.name()),
                    .type_param = std::string(listed.view.type_param),
                    .value_param = std::string(listed.view.value_param),
                    .outcome = TestOutcome::not_run};
  if (plan_.role(test) == Role::skipped) {
    record.outcome = TestOutcome::skipped;
    record.skip_message = skip_message(*plan_.rules(test).front());
    add_rule(record, *plan_.rules(test).front());
  }
  return record;
}

// The plain tests come as they ran. The others follow in their suite, or after all suites that ran.
void Results::deliver(const TestCallback& each) const {
  std::map<std::string_view, std::vector<std::size_t>> others;
  for (std::size_t test = 0; test < plan_.tests().size(); ++test) {
    const Role role = plan_.role(test);
    if (role == Role::plain || role == Role::other_shard) continue;
    others[plan_.tests()[test].suite()].push_back(test);
  }
  std::string suite;
  const auto end_suite = [&] {
    if (const auto node = others.extract(suite)) {
      for (const std::size_t test : node.mapped()) each(record_of(test));
    }
  };
  if (!plain_report_.empty()) {
    read_tests(plain_report_, [&](const TestRecord& test) {
      if (test.outcome == TestOutcome::not_run || plan_.find_decided(test.name)) return;
      if (test.suite.name != suite) end_suite();
      suite = test.suite.name;
      each(test);
    });
  }
  end_suite();
  while (!others.empty()) {
    suite = others.begin()->first;
    end_suite();
  }
}

void Results::write(const ReportFile& file, const Properties& properties, double seconds) const {
  RunRecord run = run_;
  run.form = file.form;
  for (const auto& [name, value] : properties) set_property(run.properties, name, value);
  set_property(run.properties, "skipbook_complete", plan_.is_complete() ? "1" : "0");
  set_property(run.details, "time", fmt::format("{:.3f}", seconds));
  if (property(run.details, "timestamp").empty()) {
    set_property(run.details, "timestamp",
                 fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  }
  std::error_code shown_by_the_stream;
  std::filesystem::create_directories(file.path.parent_path(), shown_by_the_stream);
  std::ofstream out(file.path, std::ios::binary);
  if (out) {
    write_report(out, run, [&](const TestCallback& each) { deliver(each); });
    out.close();
  }
  if (!out) {
    throw InputError(fmt::format("{}: cannot write: {}", printable(file.path.string()),
                                 std::generic_category().message(errno)));
  }
}

}  // namespace skipbook
