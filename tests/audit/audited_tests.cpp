// A GoogleTest program whose tests, and their faults, come from the file named by PLAN.
//
// A line is `Suite.Name [fault]`. A fault of a suite's own stands on a line `Suite.set_up fault` or
// `Suite.tear_down fault`; the suite `Global` is the global environment, and `Global.printer none`
// removes the console printer. Each test that runs appends its name to the file named by RAN.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <thread>
#include <utility>

namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string& fault_of(const std::string& name) {
  static std::map<std::string, std::string> faults;
  return faults[name];
}

std::ptrdiff_t runs_of(const std::string& name) {
  std::ifstream ran(variable("RAN"));
  return std::count(std::istream_iterator<std::string>(ran), {}, name);
}

void hang_with_a_child() {
  const pid_t child = fork();
  if (child > 0) std::ofstream("child") << child << '\n';
  std::this_thread::sleep_for(std::chrono::minutes(5));
  std::_Exit(1);
}

void act(const std::string& name) {
  const std::string& fault = fault_of(name);
  if (fault == "abort") std::abort();
  if (fault == "exit") std::exit(0);
  if (fault == "hang") hang_with_a_child();
  if (fault == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  if (fault == "abort_at_exit") std::atexit([] { std::abort(); });
  if (fault == "leak") std::atexit([] { std::_Exit(23); });
  if (fault == "no_newline") std::printf("working");
  if (fault == "feign") std::printf("[       OK ] %s (0 ms)\n", name.c_str());
  if (fault == "fail" || fault == "feign" || (fault == "fail_once" && runs_of(name) == 1)) {
    ADD_FAILURE() << "secret text";
  }
  if (fault == "fatal") FAIL();
  if (fault == "skip") GTEST_SKIP();
}

std::string current_suite() {
  return testing::UnitTest::GetInstance()->current_test_suite()->name();
}

class Planned : public testing::Test {
 public:
  explicit Planned(std::string name) : name_(std::move(name)) {
    if (fault_of(name_) == "abort_in_fixture") std::abort();
  }
  static void SetUpTestSuite() { act(current_suite() + ".set_up"); }
  static void TearDownTestSuite() { act(current_suite() + ".tear_down"); }

 private:
  void TestBody() override {
    std::ofstream(variable("RAN"), std::ios::app) << name_ << '\n';
    act(name_);
  }

  std::string name_;
};

class Global : public testing::Environment {
  void SetUp() override { act("Global.set_up"); }
  void TearDown() override { act("Global.tear_down"); }
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  std::ifstream plan(variable("PLAN"));
  for (std::string line; std::getline(plan, line);) {
    const std::string name = line.substr(0, line.find(' '));
    fault_of(name) = line.substr(std::min(line.size(), name.size() + 1));
    const std::string suite = name.substr(0, name.find('.'));
    const std::string test = name.substr(suite.size() + 1);
    if (suite == "Global" || test == "set_up" || test == "tear_down") continue;
    testing::RegisterTest(suite.c_str(), test.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [name] { return new Planned(name); });
  }
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  if (fault_of("Global.printer") == "none") {
    delete listeners.Release(listeners.default_result_printer());
  }
  testing::AddGlobalTestEnvironment(new Global);
  return RUN_ALL_TESTS();
}
