#include "core/review/missing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "core/match/matcher.h"

namespace skipbook {
namespace {

TestList distinct_tests(const Inventory& inventory) {
  TestList tests;
  for (const InventoryTest& test : inventory) tests.push_back(&test);
  drop_repeated_names(tests);
  return tests;
}

// Takes out each pair with the same key that `agree` accepts. An empty key pairs with nothing.
void drop_pairs(TestList& a, TestList& b, auto key_of, auto agree) {
  if (a.empty() || b.empty()) return;
  std::unordered_multimap<decltype(key_of(a[0]->view)), std::size_t> positions(b.size());
  for (std::size_t i = b.size(); i-- > 0;) {
    if (auto key = key_of(b[i]->view); !key.empty()) positions.emplace(std::move(key), i);
  }
  std::erase_if(a, [&](const InventoryTest* test) {
    const auto found = positions.find(key_of(test->view));
    if (found == positions.end() || !agree(test->view, b[found->second]->view)) return false;
    b[found->second] = nullptr;
    positions.erase(found);
    return true;
  });
  std::erase(b, nullptr);
}

void drop_shared(TestList& a, TestList& b) {
  using View = const TestView&;
  const auto name = [](View test) { return test.name; };
  const auto always = [](View, View) { return true; };
  drop_pairs(a, b, name, [](View x, View y) {
    return x.type_param == y.type_param && x.value_param == y.value_param;
  });
  const auto params = [](View test) {
    if (test.param_cut || test.param().empty() || !is_stable_param(test.value_param)) {
      return std::string();
    }
    return fmt::format("{}\n{}\n{}", without_indexes(test.name), test.type_param, test.value_param);
  };
  drop_pairs(a, b, params, always);
  // Backends spell one type in different ways, so only another dtype makes it another test.
  drop_pairs(a, b, name, [](View x, View y) {
    if (x.param_cut || y.param_cut || without_indexes(x.name) == x.name) return true;
    const DtypeSet in_x = read_dtypes(x);
    const DtypeSet in_y = read_dtypes(y);
    return in_x.includes(in_y) || in_y.includes(in_x);
  });
  const auto dtypes = [](View test) {
    const DtypeSet own = test.type_param.empty() ? DtypeSet() : read_dtypes(test);
    return own.empty() ? std::string() : without_indexes(test.name) + "\n" + own.text();
  };
  drop_pairs(a, b, dtypes, always);
}

void excuse(TestList& missing, std::vector<const Rule*> rules, const Facts& facts,
            InventoryDifference& difference) {
  std::erase_if(rules, [](const Rule* rule) { return rule->action != Action::unsupported; });
  Matcher matcher(rules, facts);
  std::map<const Rule*, TestList> excused;
  std::set<std::string_view> unknown;
  std::erase_if(missing, [&](const InventoryTest* test) {
    const auto hits = matcher.match(test->view);
    if (const Rule* rule = deciding_rule(hits)) {
      excused[rule].push_back(test);
      return true;
    }
    Subject subject(facts, &test->view);
    bool undecided = false;
    for (const Hit& hit : hits) {
      const auto names = unknown_facts(*hit.rule, subject);
      unknown.insert(names.begin(), names.end());
      undecided = undecided || !names.empty();
    }
    difference.undecided += undecided ? 1 : 0;
    return false;
  });
  for (const auto& [rule, tests] : excused) difference.excused.push_back({rule, by_suite(tests)});
  difference.unknown_facts.assign(unknown.begin(), unknown.end());
}

}  // namespace

InventoryDifference compare_inventories(const Inventory& a, const Inventory& b,
                                        const std::vector<const Rule*>& rules, const Facts& facts) {
  TestList in_a = distinct_tests(a);
  TestList in_b = distinct_tests(b);
  InventoryDifference difference{.shared = in_a.size()};
  drop_shared(in_a, in_b);
  difference.shared -= in_a.size();
  excuse(in_a, rules, facts, difference);
  difference.missing = by_suite(in_a);
  difference.unexpected = by_suite(in_b);
  return difference;
}

}  // namespace skipbook
