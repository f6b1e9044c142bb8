#include "core/inventory/record.h"

#include <algorithm>

namespace skipbook {

std::string_view property(const Properties& properties, std::string_view name) {
  const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                  [&](const auto& entry) { return entry.first == name; });
  return found == properties.rend() ? std::string_view{} : std::string_view(found->second);
}

void set_property(Properties& properties, std::string_view name, std::string value) {
  std::erase_if(properties, [&](const auto& entry) { return entry.first == name; });
  properties.emplace_back(name, std::move(value));
}

bool has_disabled_name(std::string_view suite, std::string_view name) {
  const auto is_marked = [](std::string_view part) {
    return part.starts_with("DISABLED_") || part.find("/DISABLED_") != std::string_view::npos;
  };
  return is_marked(suite) || is_marked(name.substr(suite.size() + 1));
}

SkipCause TestRecord::skip_cause() const {
  if (outcome != TestOutcome::skipped) return SkipCause::none;
  const std::string_view action = property(properties, "skipbook_action");
  if (action.empty()) return SkipCause::itself;
  if (action != "flaky" && action != "xfail") return SkipCause::rule;
  const bool failed = !property(properties, "skipbook_failure").empty();
  return failed ? SkipCause::tolerated_failure : SkipCause::itself;
}

void TestRecord::set_name(std::string_view short_name) {
  name.assign(suite.name).append(1, '.').append(short_name);
}

void TestRecord::clear_test() {
  name.clear();
  type_param.clear();
  value_param.clear();
  param_cut = false;
  outcome = TestOutcome::listed;
  failures.clear();
  skip_message.clear();
  details.clear();
  properties.clear();
}

bool RunRecord::is_partial() const {
  return property(properties, "skipbook_complete") == "0" ||
         stated_tests > tests + failures_outside_tests.size();
}

}  // namespace skipbook
