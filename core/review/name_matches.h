// What each `test` pattern matches by name alone, and what that shows to be wrong with it.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/review/finding.h"
#include "core/review/scope.h"

namespace skipbook {

// Those under `unless` too.
std::vector<const Glob*> patterns_of(const Rule& rule);

class NameMatches {
 public:
  NameMatches(std::span<const Rule* const> rules, std::span<const GivenTests> given);

  // The first test that one of the rules' patterns matches; null if there is none.
  const InventoryTest* first(const Glob& pattern) const;

  // Warns of patterns that hold a parameter's index, which shifts when a value is added.
  void find_indexes(const Rule& rule, std::vector<Finding>& findings) const;

 private:
  struct Match {
    const Inventory* tests;
    std::size_t position;
  };
  bool is_named_for_value(const Glob& pattern) const;

  std::unordered_map<const Glob*, Match> first_;
};

}  // namespace skipbook
