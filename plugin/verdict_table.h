// Which verdict a test has. Every test asks as it starts and few have one, so a "no" costs a single
// look at a small table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "answer.h"

namespace skipbook::plugin {

class VerdictTable {
 public:
  explicit VerdictTable(std::size_t hits = 0) : may_have_(32 * hits + 1) {
    verdicts_.reserve(hits);
  }

  void add(const void* test, const Verdict& verdict) {
    may_have_[place_of(test)] = true;
    verdicts_[test] = &verdict;
  }

  // Null if it has none.
  const Verdict* find(const void* test) const {
    if (!may_have_[place_of(test)]) return nullptr;
    const auto found = verdicts_.find(test);
    return found == verdicts_.end() ? nullptr : found->second;
  }

 private:
  std::size_t place_of(const void* test) const {
    return reinterpret_cast<std::uintptr_t>(test) / 16 % may_have_.size();
  }

  std::vector<bool> may_have_;
  std::unordered_map<const void*, const Verdict*> verdicts_;
};

}  // namespace skipbook::plugin
