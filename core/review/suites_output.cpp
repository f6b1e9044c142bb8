#include "core/review/suites_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "core/base/text.h"

namespace skipbook {

std::string sample_of(const SuiteTests& suite) {
  constexpr std::size_t longest_param = 60;
  const auto with_param = [&](std::string_view text, std::string_view param) {
    if (param.empty() || param.size() > longest_param) return std::string(text);
    return fmt::format("{} ({})", text, param);
  };
  const std::size_t shown = std::min(suite.tests.size(), shown_tests);
  std::string text;
  for (const InventoryTest* test : std::span(suite.tests).first(shown)) {
    const std::string_view own = test->short_name();
    if (!text.empty()) text += ", ";
    text += with_param(own, without_indexes(own) == own ? "" : test->view.value_param);
  }
  if (suite.tests.size() > shown) text += fmt::format(" and {} more", suite.tests.size() - shown);
  return with_param(text, suite.tests.front()->view.type_param);
}

std::string suite_lines(std::span<const SuiteTests> suites, std::string_view indent,
                        std::size_t limit) {
  const std::size_t shown = std::min(suites.size(), limit);
  std::string text;
  for (const SuiteTests& suite : suites.first(shown)) {
    text += fmt::format("{}{}: {}  {}\n", indent, printable(suite.suite), suite.tests.size(),
                        printable(sample_of(suite)));
  }
  if (suites.size() > shown) {
    text += fmt::format("{}and {}\n", indent, tests_in_suites(suites.subspan(shown), "more test"));
  }
  return text;
}

boost::json::array suites_json(std::span<const SuiteTests> suites) {
  boost::json::array array;
  for (const SuiteTests& suite : suites) {
    boost::json::array names;
    for (const InventoryTest* test : suite.tests) names.emplace_back(test->name());
    boost::json::object object{{"suite", suite.suite}, {"count", names.size()}};
    object["tests"] = std::move(names);
    array.push_back(std::move(object));
  }
  return array;
}

}  // namespace skipbook
