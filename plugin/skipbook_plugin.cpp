// The GoogleTest plugin: compile this one file into a test binary. It needs C++17 and GoogleTest
// 1.10 or later. Before the first test it asks a `skipbook` child what to skip, and applies the
// answer. If there is no whole answer, every test runs.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "built_in.h"
#include "conversation.h"
#include "gtest_access.h"
#include "loaded_runtime.h"
#include "verdict_table.h"

#ifndef SKIPBOOK_SOURCE
#define SKIPBOOK_SOURCE ""
#endif
#ifndef SKIPBOOK_PROJECT
#define SKIPBOOK_PROJECT ""
#endif
#ifndef SKIPBOOK_BACKEND
#define SKIPBOOK_BACKEND ""
#endif
#ifndef SKIPBOOK_EXECUTABLE
#define SKIPBOOK_EXECUTABLE ""
#endif
#ifndef SKIPBOOK_HAS_SNAPSHOT
#define SKIPBOOK_HAS_SNAPSHOT false
#endif
#ifndef SKIPBOOK_IS_INHERITED
#define SKIPBOOK_IS_INHERITED false
#endif

namespace skipbook::plugin {

// One for the program, however many copies of the plugin it holds.
SKIPBOOK_PROGRAM_WIDE inline std::optional<BuiltIn>& program_settings() {
  static std::optional<BuiltIn> settings;
  return settings;
}

namespace {

using testing::TestInfo;
using testing::UnitTest;

void say(const std::string& text) {
  std::fflush(stdout);
  std::fprintf(stderr, "skipbook: %s\n", text.c_str());
}

std::string count_of(std::size_t count, const char* noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void record(const Properties& properties) {
  for (const auto& [name, value] : properties) testing::Test::RecordProperty(name, value);
}

// A failure in an Environment would leave a report that says `failures="0"`.
[[noreturn]] void stop_run(const std::string& message, const std::string& directory) {
  say(message);
  say("stopping before any test");
  const std::string report = os::resolve(os::from_argument(gtest::report_path()), directory);
  if (os::is_plain_file(report)) os::remove_file(report);
  std::fflush(nullptr);
  std::_Exit(2);
}

// GoogleTest deletes its listeners after its tests. Freeing a large block then makes glibc sort all
// that the tests have freed, which takes longer than the rest of the plugin's work.
template <class T>
T& never_freed() {
  static T* const object = new T;
  return *object;
}

// The tests that will run, in the order that the child is told them.
struct Selection {
  std::vector<const TestInfo*> tests;
  std::vector<std::size_t> suite_ends;  // positions in `tests`
  bool is_complete = true;              // neither filtered nor sharded
};

class Listener : public testing::EmptyTestEventListener {
 private:
  // By now main() and the environments have had their chance to choose a device.
  void OnEnvironmentsSetUpEnd(const UnitTest& unit) override {
    if (!child_.empty()) return;  // a repeat
    const BuiltIn built_in = program_settings().value_or(BuiltIn{});
    const std::string directory = os::starting_folder(unit.original_working_dir());
    child_ = find_child(built_in, directory);
    Selection selection;
    const std::string failure = ask(unit, built_in, directory, selection);
    if (answer_.state == Answer::State::stopped) stop_run(answer_.stop_message, directory);
    if (failure.empty()) return apply(unit, selection);
    if (is_required()) stop_run(failure + ", and SKIPBOOK_REQUIRED is set", directory);
    say("warning: " + failure + "; every test runs");
  }

  // Returns why there is no answer, or nothing.
  std::string ask(const UnitTest& unit, const BuiltIn& built_in, const std::string& directory,
                  Selection& selection) {
    Conversation conversation(child_);
    conversation.send({"directory", directory});
    conversation.send({"built_in", "source", built_in.source});
    conversation.send({"built_in", "project", built_in.project});
    conversation.send({"built_in", "backend", built_in.backend});
    if (built_in.has_snapshot) conversation.send({"snapshot", os::own_path() + ".skipbook.json"});
    if (!gtest::writes_report()) conversation.send({"no_report"});
    runtime::describe(conversation.request());
    for (int s = 0; s < unit.total_test_suite_count(); ++s) {
      const testing::TestSuite& suite = *unit.GetTestSuite(s);
      conversation.begin_suite(suite.name());
      for (int t = 0, count = suite.total_test_count(); t < count; ++t) {
        const TestInfo& test = *suite.GetTestInfo(t);
        if (!test.is_reportable()) selection.is_complete = false;
        if (!test.should_run()) continue;
        conversation.send_test(test.name(), test.type_param(), test.value_param());
        selection.tests.push_back(&test);
      }
      selection.suite_ends.push_back(selection.tests.size());
    }
    Answer& answer = conversation.finish(selection.tests.size());
    if (conversation.failure().empty()) answer_ = std::move(answer);
    return conversation.failure();
  }

  void apply(const UnitTest& unit, const Selection& selection) {
    for (const std::string& line : answer_.lines) say(line);
    record(answer_.run_properties);
    const std::string path = os::own_path();
    record({{"skipbook_binary", path.substr(path.find_last_of("/\\") + 1)},
            {"skipbook_complete", selection.is_complete ? "1" : "0"}});
    verdicts_ = VerdictTable(answer_.hits.size());
    auto hit = answer_.hits.begin();
    for (std::size_t s = 0, start = 0; s < selection.suite_ends.size();
         start = selection.suite_ends[s++]) {
      std::size_t skipped = 0;
      for (; hit != answer_.hits.end() && hit->first < selection.suite_ends[s]; ++hit) {
        const Verdict& verdict = answer_.verdicts[hit->second];
        verdicts_.add(selection.tests[hit->first], verdict);
        if (verdict.runs) continue;
        gtest::remove_fixture(*selection.tests[hit->first]);
        ++skipped;
      }
      if (skipped > 0 && skipped == selection.suite_ends[s] - start) {
        gtest::remove_set_up(*unit.GetTestSuite(static_cast<int>(s)));
      }
      skipped_ += skipped;
    }
  }

  void OnTestStart(const TestInfo& test) override {
    const Verdict* const found = verdicts_.find(&test);
    if (found == nullptr) return;
    const Verdict& verdict = *found;
    record(verdict.properties);
    if (!verdict.runs) return gtest::skip(verdict.file, verdict.line, verdict.message);
    running_ = &verdict;
    failures_survive_.emplace();
  }

  // End events reach the last listener first, so the printers see what this leaves.
  void OnTestEnd(const TestInfo& test) override {
    has_tested_ = has_tested_ || !test.result()->Skipped();
    if (running_ == nullptr) return;
    const Verdict& verdict = *std::exchange(running_, nullptr);
    const std::string name = std::string(test.test_suite_name()) + "." + test.name();
    if (test.result()->Failed()) {
      tolerate(test, name, verdict);
      xfail_passes_[name] = nullptr;
    } else if (test.result()->Passed() && verdict.action == "xfail") {
      xfail_passes_.emplace(name, &verdict);
    }
    failures_survive_.reset();
  }

  void tolerate(const TestInfo& test, const std::string& name, const Verdict& verdict) {
    std::vector<std::string> failures;
    std::string text;
    for (int i = 0; i < test.result()->total_part_count(); ++i) {
      const testing::TestPartResult& part = test.result()->GetTestPartResult(i);
      if (!part.failed()) continue;
      failures.emplace_back(part.message());
      if (!text.empty()) text += "\n";
      text += testing::internal::FormatFileLocation(part.file_name(), part.line_number());
      text.append(" ").append(part.message());
    }
    const std::string objection = verdict.fails_with.empty() ? "" : judge(verdict, failures);
    if (!objection.empty()) return say(name + " stays a failure: " + objection);
    gtest::forget_failures(test);
    record({{"skipbook_failure", text}});
    gtest::skip(verdict.file, verdict.line,
                verdict.message + "\nThis failure is tolerated:\n" + text);
    ++tolerated_;
  }

  // Returns why the failures are not those that the rule expects, or nothing.
  std::string judge(const Verdict& verdict, const std::vector<std::string>& failures) const {
    Conversation conversation(child_);
    for (const std::string& glob : verdict.fails_with) conversation.send({"fails_with", glob});
    for (const std::string& failure : failures) conversation.send({"failure", failure});
    const bool tolerated = conversation.finish(0).tolerated;
    if (tolerated || !conversation.failure().empty()) return conversation.failure();
    return "its whole text does not match 'fails_with' of " + place_of(verdict);
  }

  static std::string place_of(const Verdict& verdict) {
    return verdict.file + ":" + std::to_string(verdict.line);
  }

  void OnTestProgramEnd(const UnitTest& /*unit*/) override {
    if (answer_.state != Answer::State::whole) return;
    say("rules skipped " + std::to_string(skipped_) + " of " + count_of(answer_.tests, "test") +
        (tolerated_ == 0 ? "" : ", and tolerated " + count_of(tolerated_, "failure")));
    if (skipped_ > 0 && !has_tested_) {
      say("warning: every test was skipped, so nothing was tested");
    }
    for (const auto& [name, verdict] : xfail_passes_) {
      if (verdict != nullptr) say("xfail passed: " + name + " (" + place_of(*verdict) + ")");
    }
  }

  std::string child_;
  Answer& answer_ = never_freed<Answer>();
  VerdictTable& verdicts_ = never_freed<VerdictTable>();
  const Verdict* running_ = nullptr;
  std::optional<gtest::FailuresSurvive> failures_survive_;
  bool has_tested_ = false;
  std::size_t skipped_ = 0;
  std::size_t tolerated_ = 0;
  std::map<std::string, const Verdict*> xfail_passes_;  // null for one that also failed
};

// Adds the listener after any that main() adds. Listing, --help and a death test's child never get
// this far.
class Starter : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const UnitTest& /*unit*/) override {
    if (!std::exchange(started_, true)) UnitTest::GetInstance()->listeners().Append(new Listener);
  }
  bool started_ = false;
};

bool enable(const BuiltIn& built_in) noexcept {
  std::optional<BuiltIn>& settings = program_settings();
  if (!settings) UnitTest::GetInstance()->listeners().Append(new Starter);
  if (!settings || (settings->is_inherited && !built_in.is_inherited)) {
    settings = built_in;
  } else if (settings->is_inherited && std::string_view(settings->project) != built_in.project) {
    settings->project = "";  // either library's rules could skip the other's tests
  }
  return true;
}

// In one piece and between marks, so that `skipbook audit` finds them in the program's file.
constexpr const char* marked_settings =
    "skipbook-built-in\0" SKIPBOOK_SOURCE "\0" SKIPBOOK_PROJECT "\0" SKIPBOOK_BACKEND "\0end";
constexpr const char* built_in_source = marked_settings + sizeof("skipbook-built-in");
constexpr const char* built_in_project = built_in_source + sizeof(SKIPBOOK_SOURCE);
constexpr const char* built_in_backend = built_in_project + sizeof(SKIPBOOK_PROJECT);

[[maybe_unused]] const bool enabled =
    enable({built_in_source, built_in_project, built_in_backend, SKIPBOOK_EXECUTABLE,
            SKIPBOOK_HAS_SNAPSHOT, SKIPBOOK_IS_INHERITED});

}  // namespace
}  // namespace skipbook::plugin
