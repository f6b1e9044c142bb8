#include "core/inventory/inventory.h"

#include <gtest/gtest.h>

#include <sstream>

#include "core/inventory/read.h"

namespace skipbook {
namespace {

TEST(Inventory, KeepsEveryTextInPlaceAsItGrowsAndMoves) {
  const auto record = [](std::size_t i) {
    TestRecord test{.suite = {"Suite/" + std::to_string(i / 7)},
                    .type_param = std::string(i / 7 % 3, 't'),
                    .value_param = std::string(i == 500 ? 1'000'000 : i, 'v')};
    test.set_name(std::to_string(i));
    return test;
  };
  Inventory growing;
  for (std::size_t i = 0; i < 2000; ++i) growing.add(record(i));
  const Inventory inventory = std::move(growing);
  ASSERT_EQ(inventory.size(), 2000);
  for (std::size_t i = 0; i < inventory.size(); ++i) {
    const TestRecord test = record(i);
    ASSERT_EQ(inventory[i].name(), test.name);
    ASSERT_EQ(inventory[i].suite(), test.suite.name);
    ASSERT_EQ(inventory[i].view.type_param, test.type_param);
    ASSERT_EQ(inventory[i].view.value_param, test.value_param);
  }
}

TEST(Inventory, AFieldThatAReportRepeatsHasItsLastValue) {
  std::istringstream report(R"({"time": "1s", "time": "2s", "testsuites": [{"name": "A",
      "testsuite": [{"name": "b", "line": 3, "line": 4}]}]})");
  Properties details;
  const RunRecord run =
      read_tests(report, "report", [&](const TestRecord& test) { details = test.details; });
  EXPECT_EQ(details, (Properties{{"line", "4"}}));
  EXPECT_EQ(run.details, (Properties{{"time", "2s"}}));
}

TEST(Inventory, TellsDisabledNamesAsGoogleTestDoes) {
  EXPECT_TRUE(has_disabled_name("A", "A.DISABLED_b"));
  EXPECT_TRUE(has_disabled_name("DISABLED_A", "DISABLED_A.b"));
  EXPECT_TRUE(has_disabled_name("Small/DISABLED_A", "Small/DISABLED_A.b/0"));
  EXPECT_TRUE(has_disabled_name("Small/A", "Small/A.b/DISABLED_f16"));
  EXPECT_FALSE(has_disabled_name("A_DISABLED_", "A_DISABLED_.b_DISABLED_"));
}

}  // namespace
}  // namespace skipbook
