// Turns the fields of a report into records. XML and JSON name their fields alike.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/inventory/record.h"

namespace skipbook {

// Values come as the parsers give them; see latin1.h.
class ReportBuilder {
 public:
  ReportBuilder(TestsForm form, const TestCallback& each);

  void begin_suite();
  void end_suite() { level_ = Level::run; }
  void begin_test();
  // Throws FormError, with no line.
  void end_test();

  // These two apply to the innermost of test, suite and run. A field that is not GoogleTest's own
  // is a property. JSON can repeat a field, which XML must not, so the last value counts.
  void add_field(std::string_view name, std::string_view value);
  void add_property(std::string_view name, std::string_view value);

  void add_failure(std::string_view text);
  void add_skip(std::string_view text);

  RunRecord finish() { return std::move(run_); }

 private:
  enum class Level : std::uint8_t { run, suite, test };

  bool add_test_field(std::string_view name, std::string_view value);
  TestOutcome outcome() const;

  const TestCallback& each_;
  Level level_ = Level::run;
  RunRecord run_;
  TestRecord test_;
  // What the test's fields say, which may come in any order.
  struct Fields {
    std::string name;
    std::string classname;
    std::string status;
    bool has_classname = false;
    bool skipped = false;
  } fields_;
};

}  // namespace skipbook
