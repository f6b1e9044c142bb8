#include "core/inventory/report_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/inventory/form_reader.h"
#include "core/inventory/latin1.h"

namespace skipbook {
namespace {

using namespace std::string_view_literals;

constexpr std::array count_fields{"tests"sv, "failures"sv, "disabled"sv, "skipped"sv, "errors"sv};

}  // namespace

ReportBuilder::ReportBuilder(TestsForm form, const TestCallback& each) : each_(each) {
  run_.form = form;
}

void ReportBuilder::begin_suite() {
  level_ = Level::suite;
  test_.suite = {};
}

void ReportBuilder::begin_test() {
  level_ = Level::test;
  test_.clear_test();
  fields_ = {};
}

void ReportBuilder::add_field(std::string_view name, std::string_view value) {
  const bool is_time = name == "time" || name == "timestamp";
  if (level_ == Level::test) {
    if (is_time || name == "file" || name == "line") {
      set_property(test_.details, name, utf8_to_latin1(value));
    } else if (!add_test_field(name, value)) {
      add_property(name, value);
    }
  } else if (is_time || name == "random_seed") {
    set_property(level_ == Level::run ? run_.details : test_.suite.details, name,
                 utf8_to_latin1(value));
  } else if (name == "name") {
    if (level_ == Level::suite) test_.suite.name = utf8_to_latin1(value);
  } else if (name == "tests" && level_ == Level::run) {
    run_.stated_tests = parse_count(value).value_or(0);
  } else if (std::ranges::find(count_fields, name) == count_fields.end()) {
    add_property(name, value);
  }
}

bool ReportBuilder::add_test_field(std::string_view name, std::string_view value) {
  if (name == "name") {
    fields_.name = utf8_to_latin1(value);
  } else if (name == "classname") {
    fields_.classname = utf8_to_latin1(value);
    fields_.has_classname = true;
  } else if (name == "type_param") {
    test_.type_param = utf8_to_latin1(value);
  } else if (name == "value_param") {
    test_.value_param = utf8_to_latin1(value);
  } else if (name == "status") {
    fields_.status = lowercase(value);
  } else if (name == "result") {
    fields_.skipped = fields_.skipped || lowercase(value) == "skipped";
  } else {
    return false;
  }
  return true;
}

void ReportBuilder::add_property(std::string_view name, std::string_view value) {
  // pytest can record the run's properties only on its one suite.
  const bool is_for_run =
      level_ == Level::run || (level_ == Level::suite && name.starts_with("skipbook_"));
  Properties& inner = level_ == Level::test ? test_.properties : test_.suite.properties;
  (is_for_run ? run_.properties : inner).emplace_back(utf8_to_latin1(name), utf8_to_latin1(value));
}

void ReportBuilder::add_failure(std::string_view text) {
  test_.failures.push_back(utf8_to_latin1(text));
}

void ReportBuilder::add_skip(std::string_view text) {
  fields_.skipped = true;
  if (!test_.skip_message.empty()) test_.skip_message += '\n';
  test_.skip_message += utf8_to_latin1(text);
}

TestOutcome ReportBuilder::outcome() const {
  if (!test_.failures.empty()) return TestOutcome::failed;
  if (fields_.status == "notrun") return TestOutcome::not_run;
  if (fields_.skipped || fields_.status == "skipped") return TestOutcome::skipped;
  if (fields_.status.empty() && !fields_.has_classname) return TestOutcome::listed;
  // After a skip or a failure in a global set-up, GoogleTest runs no test and calls each passed.
  // Only their start, which is zero in local time, shows it.
  const std::string_view start = property(test_.details, "timestamp");
  if (start.starts_with("1970-01-01") || start.starts_with("1969-12-31"))
    return TestOutcome::skipped;
  if (fields_.status.empty() || fields_.status == "run") return TestOutcome::passed;
  throw FormError(0, fmt::format("the test {} has the unknown status {}", quote(test_.name),
                                 quote(fields_.status)));
}

void ReportBuilder::end_test() {
  level_ = Level::suite;
  if (fields_.name.empty() || (fields_.has_classname && fields_.classname.empty())) {
    std::ranges::move(test_.failures, std::back_inserter(run_.failures_outside_tests));
    return;
  }
  if (fields_.has_classname && fields_.status.empty() && run_.form != TestsForm::json) {
    run_.form = TestsForm::pytest_xml;
    test_.suite.name = fields_.classname.substr(fields_.classname.rfind('.') + 1);
    // xdist adds `@group` under `--dist loadgroup`, and the plugin leaves it out too.
    const std::size_t group = fields_.name.find('@', fields_.name.rfind(']') + 1);
    if (group != std::string::npos) fields_.name.resize(group);
  } else if (fields_.has_classname) {
    if (fields_.classname == fields_.name && fields_.classname != test_.suite.name) {
      throw FormError(0, "this is CTest's report; use the one that --gtest_output writes");
    }
    test_.suite.name = fields_.classname;
  }
  if (test_.suite.name.empty()) {
    throw FormError(0, fmt::format("the test {} has no suite name before it", quote(fields_.name)));
  }
  test_.set_name(fields_.name);
  test_.outcome = outcome();
  ++run_.tests;
  each_(test_);
}

}  // namespace skipbook
