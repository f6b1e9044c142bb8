#include "server/evidence/test_index.h"

namespace skipbook {

void TestIndex::catch_up(Transaction& transaction) {
  TestRecord test;
  std::uint32_t suite = 0;
  each_test_after(transaction, project_, size(), [&](TestNumber number, const TestLine& line) {
    if (line.suite != test.suite.name) {
      suite = suites_.emplace(line.suite, static_cast<std::uint32_t>(suites_.size())).first->second;
    }
    suite_of_test_.push_back(suite);
    line.copy_to(test);
    if (selection_.wants(test.view())) {
      chosen_.push_back({number, known_test(test.view())});
    }
  });
}

}  // namespace skipbook
