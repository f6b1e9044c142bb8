// What the reports need of a project's stored tests. Those are only ever added to, so after an
// upload it reads just the new ones.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/evidence/selection.h"
#include "server/store/tests.h"

namespace skipbook {

class TestIndex {
 public:
  struct ChosenTest {
    TestNumber number;
    std::shared_ptr<const KnownTest> test;
  };

  // The rules are the project's.
  TestIndex(std::string project, const std::vector<const Rule*>& rules)
      : project_(std::move(project)), selection_(rules, {}) {}

  void catch_up(Transaction& transaction);

  // Those that some rule chooses on some device, by rising number.
  const std::deque<ChosenTest>& chosen() const { return chosen_; }
  // Each suite's name and number.
  const std::map<std::string, std::uint32_t, std::less<>>& suites() const { return suites_; }
  std::uint32_t suite_of(TestNumber test) const { return suite_of_test_.at(test); }
  std::size_t size() const { return suite_of_test_.size(); }

 private:
  std::string project_;
  Selection selection_;
  std::deque<ChosenTest> chosen_;
  std::map<std::string, std::uint32_t, std::less<>> suites_;
  std::vector<std::uint32_t> suite_of_test_;
};

}  // namespace skipbook
