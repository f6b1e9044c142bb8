// `diff` and `check` reason about every device at once. Here they are held against trying each one.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "core/manifest/load.h"
#include "core/review/check.h"
#include "core/review/diff.h"

namespace skipbook {
namespace {

using Names = std::set<std::string_view>;
using Texts = std::vector<std::string>;

class RandomRules {
 public:
  explicit RandomRules(unsigned seed) : random_(seed) {}

  std::string next() {
    std::string text = fmt::format("- {{reason: r, issue: untracked, action: {}, test: '{}'{}",
                                   pick({"unsupported", "skip", "skip", "flaky", "xfail"}),
                                   pick({"A.*", "A.*", "*.run_f16", "B.plain"}), conditions());
    if (random_() % 3 == 0) text += fmt::format(", unless: {{test: '*.run*'{}}}", conditions());
    return text + "}\n";
  }

 private:
  std::string pick(const Texts& texts) { return texts[random_() % texts.size()]; }

  std::string conditions() {
    const std::vector<std::pair<std::string, Texts>> keys{
        {"arch", {"gfx1100", "gfx110X", "'gfx90a:xnack+'", "[gfx90a, gfx1100]", "'gfx13*'"}},
        {"dtype", {"f16", "f32"}},
        {"os", {"linux", "wsl", "windows"}},
        {"rocm", {"'<7'", "'>=6.2'", "'6.2'"}},
        {"gpus", {"'>=2'", "'<2'"}},
        {"memory", {"'<16GiB'", "'>=16GiB'"}},
        {"labels", {"a", "a+b", "[a, b]"}}};
    std::string text;
    for (const auto& [key, values] : keys) {
      if (random_() % 5 == 0) text += fmt::format(", {}: {}", key, pick(values));
    }
    return text;
  }

  std::mt19937 random_;
};

std::vector<Rule> parse(const std::string& items) {
  return parse_manifests({{"hip.yaml", "backend: hip\nskips:\n" + items}}).rules;
}

template <class Value>
void multiply(std::vector<Facts>& runs, std::optional<Value> Facts::* fact,
              const std::vector<Value>& values) {
  for (const Facts& run : std::exchange(runs, {})) {
    for (const Value& value : values) runs.emplace_back(run).*fact = value;
  }
}

// Every run that those rules can tell apart.
std::vector<Facts> every_run() {
  std::vector<Facts> runs{{.backend = Backend::hip}};
  std::vector<Arch> archs;
  for (const char* name : {"gfx1100", "gfx1101", "gfx90a:xnack+", "gfx90a", "gfx1300", "gfx942"}) {
    archs.push_back(Arch::parse(name));
  }
  multiply(runs, &Facts::arch, archs);
  multiply(runs, &Facts::os, {Os::linux_os, Os::wsl, Os::windows});
  multiply(runs, &Facts::rocm, {{{6, 1}}, {{6, 2}}, {{6, 3}}, {{7, 0}}});
  multiply(runs, &Facts::gpus, {1, 2});
  multiply(runs, &Facts::memory, {std::uint64_t{8} << 30, std::uint64_t{64} << 30});
  multiply(runs, &Facts::labels, {Texts{}, Texts{"a"}, Texts{"b"}, Texts{"a", "b"}});
  return runs;
}

class Review : public testing::Test {
 protected:
  Review() {
    for (const char* name : {"A.run_f16", "A.run_f32", "A.run", "B.plain"}) {
      given_[0].tests.add({.suite = {.name = std::string(1, name[0])}, .name = name});
    }
  }

  static bool hits(const Rule& rule, const Facts& run, const InventoryTest& test) {
    Subject subject(run, &test.view);
    return applies(rule, subject) == Truth::yes;
  }

  enum State : std::uint8_t { plain, tolerated, skipped };
  static State state_of(const std::vector<Rule>& rules, const Facts& run,
                        const InventoryTest& test) {
    State state = plain;
    for (const Rule& rule : rules) {
      if (hits(rule, run, test))
        state = std::max(state, runs_test(rule.action) ? tolerated : skipped);
    }
    return state;
  }

  static Effect effect_of(State before, State after) {
    if (after == skipped) return Effect::skipped;
    if (before == skipped) return Effect::unskipped;
    return after == tolerated ? Effect::tolerated : Effect::enforced;
  }

  std::array<GivenTests, 1> given_;
  std::vector<Facts> runs_ = every_run();
};

TEST_F(Review, DiffFindsExactlyTheTestsThatChangeInSomeRun) {
  std::set<Effect> seen;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomRules random(seed);
    std::array<std::string, 5> items;
    std::ranges::generate(items, [&] { return random.next(); });
    SCOPED_TRACE(items[0] + items[1] + "removed:\n" + items[2] + "added:\n" + items[3] + items[4]);
    const auto before = parse(items[0] + items[1] + items[2]);
    const auto after = parse(items[0] + items[1] + items[3] + items[4]);
    const Scope scope{.facts = {.backend = Backend::hip}};

    std::map<Effect, Names> expected;
    for (const InventoryTest& test : given_[0].tests) {
      for (const Facts& run : runs_) {
        const State was = state_of(before, run, test);
        const State is = state_of(after, run, test);
        if (was != is) expected[effect_of(was, is)].insert(test.name());
      }
    }
    std::map<Effect, Names> found;
    for (const TestChange& change : diff_rules(before, after, scope, given_).tests) {
      for (const SuiteTests& suite : change.suites) {
        for (const InventoryTest* test : suite.tests) found[change.effect].insert(test->name());
      }
    }
    ASSERT_EQ(found, expected);
    for (const auto& [effect, names] : found) seen.insert(effect);
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST_F(Review, CheckCallsARuleDeadOrHiddenExactlyWhenNoRunNeedsIt) {
  std::map<std::string_view, int> seen;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomRules random(seed);
    std::string items = random.next();
    items += random.next();
    SCOPED_TRACE(items);
    const auto rules = parse(items);
    bool is_used = false;
    bool is_needed = false;
    for (const InventoryTest& test : given_[0].tests) {
      for (const Facts& run : runs_) {
        if (!hits(rules[1], run, test)) continue;
        is_used = true;
        is_needed = is_needed || rules[0].action > rules[1].action || !hits(rules[0], run, test);
      }
    }
    std::string_view found = "fine";
    for (const Finding& finding : check_rules(rules, {}, given_, "2000-01-01").findings) {
      if (finding.rule != &rules[1] || (finding.kind != "dead" && finding.kind != "hidden"))
        continue;
      found = finding.kind;
      const bool may_excuse = found == "dead" && rules[1].action == Action::unsupported;
      EXPECT_EQ(finding.level, may_excuse ? Finding::Level::warning : Finding::Level::error);
    }
    const std::string_view if_unneeded = is_used ? "hidden" : "dead";
    ASSERT_EQ(found, is_needed ? "fine" : if_unneeded);
    ++seen[found];
  }
  EXPECT_EQ(seen.size(), 3);
}

}  // namespace
}  // namespace skipbook
