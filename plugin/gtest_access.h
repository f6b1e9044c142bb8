// All that the plugin needs of GoogleTest beyond its public interface.
//
// A listener cannot stop a fixture from being built, nor take a failure back, so four private
// members are reached here. If a release renames one, this fails to compile; it cannot misbehave.
#pragma once

#include <gtest/gtest.h>

#include <cstdio>
#include <string>
#include <vector>

#ifndef GTEST_SKIP
#error "The plugin needs GoogleTest 1.10 or later; for an older one, use `skipbook run`."
#endif

#ifdef GTEST_FLAG_GET
#define SKIPBOOK_GET_FLAG(name) GTEST_FLAG_GET(name)
#define SKIPBOOK_SET_FLAG(name, value) GTEST_FLAG_SET(name, value)
#else
#define SKIPBOOK_GET_FLAG(name) ::testing::GTEST_FLAG(name)
#define SKIPBOOK_SET_FLAG(name, value) (void)(::testing::GTEST_FLAG(name) = (value))
#endif

namespace skipbook::gtest {
namespace {  // each copy of the plugin in a program has its own instantiations

// An explicit instantiation may name a private member. This one hands it to `member(Tag)`.
template <class Tag, typename Tag::Type Member>
struct Expose {
  friend typename Tag::Type member(Tag /*unused*/) { return Member; }
};

struct Factory {
  using Type = testing::internal::TestFactoryBase* const testing::TestInfo::*;
  friend Type member(Factory);
};
struct SuiteSetUp {
  using Type = void (*testing::TestSuite::*)();
  friend Type member(SuiteSetUp);
};
struct SuiteTearDown {
  using Type = SuiteSetUp::Type;
  friend Type member(SuiteTearDown);
};
struct Parts {
  using Type = std::vector<testing::TestPartResult> testing::TestResult::*;
  friend Type member(Parts);
};
template struct Expose<Factory, &testing::TestInfo::factory_>;
template struct Expose<SuiteSetUp, &testing::TestSuite::set_up_tc_>;
template struct Expose<SuiteTearDown, &testing::TestSuite::tear_down_tc_>;
template struct Expose<Parts, &testing::TestResult::test_part_results_>;

class NoFixture : public testing::internal::TestFactoryBase {
  // If another listener took the skip back, the test must not look as if it had passed.
  class Unbuilt : public testing::Test {
    void TestBody() override { GTEST_SKIP(); }
  };
  testing::Test* CreateTest() override { return new Unbuilt; }
};

inline void remove_fixture(const testing::TestInfo& test) {
  auto& factory = const_cast<testing::internal::TestFactoryBase*&>(test.*member(Factory{}));
  delete factory;
  factory = new NoFixture;
}

inline void remove_set_up(const testing::TestSuite& suite) {
  const_cast<testing::TestSuite&>(suite).*member(SuiteSetUp{}) = nullptr;
  const_cast<testing::TestSuite&>(suite).*member(SuiteTearDown{}) = nullptr;
}

inline void forget_failures(const testing::TestInfo& test) {
  (const_cast<testing::TestResult&>(*test.result()).*member(Parts{})).clear();
}

// GTEST_SKIP for the running test, at the rule's place and not at this line.
inline void skip(const std::string& file, int line, const std::string& message) {
  static const testing::Message no_more;  // slow to make
  testing::internal::AssertHelper(testing::TestPartResult::kSkip, file.c_str(), line,
                                  message.c_str()) = no_more;
#ifndef GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST  // 1.10 does not print a skip's message
  std::printf("%s:%d: Skipped\n%s\n", file.c_str(), line, message.c_str());
  std::fflush(stdout);
#endif
}

inline bool writes_report() { return !SKIPBOOK_GET_FLAG(output).empty(); }

// The report that this run would overwrite; empty if there is none. Given a folder, GoogleTest
// picks a name that is not in use.
inline std::string report_path() {
  const std::string flag = SKIPBOOK_GET_FLAG(output);
  const std::size_t colon = flag.find(':');
  if (flag.empty() || flag.back() == '/') return "";
  return colon == std::string::npos ? "test_detail." + flag : flag.substr(colon + 1);
}

// Keeps a failure from ending the process, for as long as it lives.
class FailuresSurvive {
 public:
  FailuresSurvive() {
    SKIPBOOK_SET_FLAG(break_on_failure, false);
    SKIPBOOK_SET_FLAG(throw_on_failure, false);
  }
  FailuresSurvive(const FailuresSurvive&) = delete;
  FailuresSurvive& operator=(const FailuresSurvive&) = delete;
  ~FailuresSurvive() {
    SKIPBOOK_SET_FLAG(break_on_failure, breaks_);
    SKIPBOOK_SET_FLAG(throw_on_failure, throws_);
  }

 private:
  bool breaks_ = SKIPBOOK_GET_FLAG(break_on_failure);
  bool throws_ = SKIPBOOK_GET_FLAG(throw_on_failure);
};

}  // namespace
}  // namespace skipbook::gtest
