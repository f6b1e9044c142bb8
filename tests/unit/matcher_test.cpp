// Seeded property tests: the index against trying every rule, and globs against GoogleTest's own.
#include "core/match/matcher.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "core/manifest/load.h"
#include "core/manifest/write.h"
#include "core/snapshot/snapshot.h"

// GoogleTest exports its filter, but declares it in a header that it does not install.
namespace testing::internal {
class UnitTestOptions {
 public:
  static bool MatchesFilter(const std::string& name, const char* filter);  // NOLINT(*-naming)
};
}  // namespace testing::internal

namespace skipbook {
namespace {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string name() {
    std::string text;
    for (std::size_t words = 1 + below(8); words > 0; --words) {
      text += pick(
          {"a", "b", "ab", ".", "/1", "_f16_", "_f32_", "Gemm", "BatchNormForward", "\xc3\xa9"});
    }
    return text;
  }

  // A name with some of it replaced by wildcards, so that it often matches or nearly does.
  std::string glob() {
    std::string text = name();
    std::ranges::replace_if(text, [](char c) { return (c & 0x80) != 0; }, '?');
    for (std::size_t edits = below(4); edits > 0; --edits) {
      text.replace(below(text.size()), below(2) == 0 ? 1 : below(20), pick({"*", "*", "?", "**"}));
    }
    return text;
  }

  Conditions conditions() {
    const std::map<std::string_view, std::vector<std::string>> values{
        {"param", {glob(), glob()}},
        {"arch", {"gfx11", "gfx90a:xnack+", "gfx942"}},
        {"dtype", {"f16", "f16+f32", "i8"}},
        {"os", {"linux", "windows"}},
        {"rocm", {"<6.2.2", ">=6"}},
        {"gpus", {">=2"}},
        {"memory", {"<16GiB"}},
        {"labels", {"asan", "asan+nightly"}}};
    Conditions conditions;
    for (const ConditionKey& key : condition_keys()) {
      if (values.contains(key.name) && below(key.about_test ? 3 : 8) == 0) {
        key.add(conditions, pick(values.at(key.name)));
      }
    }
    for (std::size_t count = 1 + below(2); count > 0; --count) {
      conditions.test.emplace_back(below(6) == 0 ? "*a*" : glob());
    }
    return conditions;
  }

  RuleSet rules() {
    std::vector<Rule> rules(150);
    for (Rule& rule : rules) {
      rule = {.when = conditions(),
              .action = static_cast<Action>(below(4)),
              .reason = name(),
              .issue = "A-1",
              .source = {"hip.yaml", 1}};
      const auto is_any_name = [](const Glob& glob) {
        return glob.text().find_first_not_of("*?.") == std::string::npos;
      };
      // A manifest refuses a rule for every test.
      if (rule.when.dtype.empty() && std::ranges::any_of(rule.when.test, is_any_name)) {
        rule.when.dtype.push_back(DtypeSet::parse("f32"));
      }
      if (below(4) == 0) rule.unless.push_back(conditions());
      if (below(10) == 0) {  // enough names for an index of their own
        for (int i = 0; i < 8; ++i) rule.unless.push_back(conditions());
        rule.unless.push_back({.arch = {ArchPattern::parse("gfx90a:xnack+")}});
      }
    }
    return make_rule_set(std::move(rules));
  }

  Facts facts() {
    Facts facts{.os = Os::linux_os, .labels = {{pick({"asan", "nightly"})}}};
    if (below(8) > 0) facts.backend = Backend::hip;
    if (below(4) > 0) facts.arch = Arch::parse(pick({"gfx1100", "gfx90a", "gfx90a:xnack+"}));
    if (below(2) > 0) facts.rocm = Version::parse(pick({"6.2", "6.2.0", "5.7"}));
    if (below(2) > 0) facts.gpus = below(4);
    return facts;
  }

 private:
  std::mt19937 engine_;
};

TEST(GlobIndex, FindsEveryMatchInTextsThatStartLikeTheLastOne) {
  Random random(3);
  std::vector<Glob> globs;
  globs.reserve(300);
  std::vector<GlobIndex::Item> items;
  for (std::uint32_t i = 0; i < 300; ++i) {
    items.push_back({&globs.emplace_back("*" + random.glob() + "*"), i});
  }
  GlobIndex index(items);
  std::string text;
  for (int round = 0; round < 3000; ++round) {
    text.resize(random.below(std::min<std::size_t>(text.size(), 100) + 1));
    if (random.below(4) > 0) text += random.name();
    std::multiset<std::uint32_t> expected;
    for (const auto& [glob, value] : items) {
      if (glob->matches(text)) expected.insert(value);
    }
    const auto found = index.find(text);
    ASSERT_EQ(std::multiset(found.begin(), found.end()), expected) << text;
  }
}

TEST(Glob, AgreesWithGoogleTestsFilter) {
  Random random(1);
  int matches = 0;
  for (int i = 0; i < 100'000; ++i) {
    const Glob glob(random.glob());
    const std::string name = random.name();
    const bool expected =
        testing::internal::UnitTestOptions::MatchesFilter(name, glob.text().c_str());
    ASSERT_EQ(glob.matches(name), expected) << glob.text() << " on " << name;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 2000);
}

TEST(Glob, ForATestMatchesItAndCanBeWritten) {
  for (const char* name :
       {"A.b/0", "A/unsigned int.b-c", "T.t[a-b, *]", "A.b[ ", "A.\u201cb\u00a0"}) {
    EXPECT_TRUE(Glob::parse_test(Glob::for_test(name).text()).matches(name)) << name;
  }
}

TEST(Matcher, FindsWhatTryingEveryRuleFinds) {
  std::map<Truth, int> seen;
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const RuleSet set = random.rules();
    Matcher matcher(rules_for_project(set.rules, ""), random.facts());
    for (int i = 0; i < 300; ++i) {
      const std::string name = random.name();
      const std::string type = random.below(2) == 0 ? "" : random.name();
      const std::string value = random.below(2) == 0 ? "" : random.name();
      const TestView test{name, type, value, random.below(10) == 0};
      std::map<const Rule*, Truth> expected;
      for (const Rule& rule : set.rules) {
        Subject subject(matcher.facts(), &test);
        if (const Truth truth = applies(rule, subject); truth != Truth::no) expected[&rule] = truth;
      }
      std::map<const Rule*, Truth> found;
      for (const Hit& hit : matcher.match(test)) {
        ASSERT_TRUE(found.emplace(hit.rule, hit.truth).second);
        ++seen[hit.truth];
      }
      ASSERT_EQ(found, expected) << "seed " << seed << ", " << name;
    }
  }
  EXPECT_GT(seen[Truth::yes], 5000);
  EXPECT_GT(seen[Truth::unknown], 5000);
}

TEST(Rules, SurviveBeingWrittenAsYamlAndAsASnapshot) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const RuleSet set = Random(seed).rules();
    const auto yaml = write_manifest(Backend::hip, "", set.rules);
    EXPECT_EQ(parse_manifests({{"hip.yaml", yaml}}).revision, set.revision);
    auto saved = parse_snapshot(snapshot_json(set, {}), "it").rule_set;
    EXPECT_EQ(make_rule_set(std::move(saved.rules)).revision, set.revision);
  }
}

}  // namespace
}  // namespace skipbook
