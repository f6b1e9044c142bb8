// What a listing or a report says of one test, and of the run.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/facts/test.h"

namespace skipbook {

enum class TestOutcome : std::uint8_t {
  listed,  // from a listing, so nothing ran; see has_disabled_name
  passed,
  failed,
  skipped,
  not_run,  // disabled
};

enum class SkipCause : std::uint8_t { none, rule, tolerated_failure, itself };

enum class TestsForm : std::uint8_t { text_listing, xml, json, pytest_xml };

using Properties = std::vector<std::pair<std::string, std::string>>;

// The last value of that name, or an empty text.
std::string_view property(const Properties& properties, std::string_view name);

// Replaces any value of that name.
void set_property(Properties& properties, std::string_view name, std::string value);

// Whether GoogleTest leaves out a test of this suite and name unless it is asked for.
bool has_disabled_name(std::string_view suite, std::string_view name);

struct SuiteRecord {
  std::string name;       // a pytest test's class, or else its module
  Properties details;     // `time` and `timestamp`, as written
  Properties properties;  // what the suite recorded
};

struct TestRecord {
  SuiteRecord suite;
  std::string name;  // the whole `Suite.Name`
  std::string type_param;
  std::string value_param;
  bool param_cut = false;
  TestOutcome outcome = TestOutcome::listed;
  std::vector<std::string> failures;  // GoogleTest starts each with a line that gives its place
  std::string skip_message;           // older versions leave it out
  Properties details;                 // `file`, `line`, `time` and `timestamp`, as written
  Properties properties;              // what the test or the plugin recorded

  TestView view() const { return {name, type_param, value_param, param_cut}; }
  std::string_view short_name() const {
    return std::string_view(name).substr(suite.name.size() + 1);
  }
  SkipCause skip_cause() const;

  // Sets `name` from the suite's and the test's own.
  void set_name(std::string_view short_name);
  // Makes way for the suite's next test, and keeps the memory.
  void clear_test();
};

struct RunRecord {
  TestsForm form = TestsForm::text_listing;
  std::size_t tests = 0;         // how many were read
  std::size_t stated_tests = 0;  // the header's count; a listing's includes those filtered out
  Properties details;            // `time`, `timestamp` and `random_seed`, as written
  Properties properties;         // `skipbook_revision` and the like
  // Of a global environment, a suite's set-up or pytest's collection. Older versions of GoogleTest
  // leave these out.
  std::vector<std::string> failures_outside_tests;

  // Whether it is known that a filter or a shard left some tests out.
  bool is_partial() const;
};

// The record lasts only for the call.
using TestCallback = std::function<void(const TestRecord&)>;

}  // namespace skipbook
