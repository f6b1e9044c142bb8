#include "core/prune/patterns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/base/text.h"
#include "core/evidence/reach.h"

namespace skipbook {
namespace {

// Up to this many failing tests are listed, even if fewer have healed.
constexpr std::size_t short_list = 20;

// Also `*/Suite.*` and `Suite/*.*`, for the instances of one parameterised or typed suite.
bool is_within_one_suite(const Glob& glob) {
  std::string_view suite = glob.text();
  if (suite.find('.') == std::string_view::npos) return false;
  suite = suite.substr(0, suite.find('.'));
  if (suite.starts_with("*/")) suite.remove_prefix(2);
  if (suite.ends_with("/*")) suite.remove_suffix(2);
  return !suite.empty() && suite.find_first_of("*?") == std::string_view::npos;
}

std::string_view suite_of(std::string_view name) { return name.substr(0, name.find('.') + 1); }

// Puts `Run/7` before `Run/17`, as people would.
std::vector<std::string_view> in_natural_order(const Names& names) {
  constexpr std::string_view digits = "0123456789";
  std::vector<std::pair<std::string, std::string_view>> keyed;
  for (const std::string_view name : names) {
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
      const std::size_t length = std::min(name.find_first_not_of(digits, at), name.size()) - at;
      if (length > 0) key += fmt::format("{:03}", length);
      key += name.substr(at, std::max<std::size_t>(length, 1));
      at += std::max<std::size_t>(length, 1);
    }
    keyed.emplace_back(std::move(key), name);
  }
  std::ranges::sort(keyed);
  std::vector<std::string_view> ordered;
  ordered.reserve(keyed.size());
  for (const auto& [key, name] : keyed) ordered.push_back(name);
  return ordered;
}

// Patterns in the order of adding, each once.
class PatternList {
 public:
  void add(const Glob& glob) {
    if (seen_.insert(glob.text()).second) globs_.push_back(glob);
  }
  std::vector<Glob> take() { return std::move(globs_); }

 private:
  std::vector<Glob> globs_;
  std::unordered_set<std::string> seen_;
};

class Rewriter {
 public:
  Rewriter(const Judgement& judgement, const Healing& healing, Remarks& remarks)
      : judgement_(judgement), remarks_(remarks) {
    for (const std::string_view name : healing.healed) ++healed_by_suite_[suite_of(name)];
    for (const std::string_view name : healing.kept) healed_by_suite_.erase(suite_of(name));
  }

  void rewrite(const Glob& glob, const Names& healed, const Names& kept) {
    if (healed.empty()) return test_.add(glob);
    const bool known = knows_all_of(glob);
    if (known && kept.empty()) return healed_.add(glob);
    const bool listed = known && kept.size() <= std::max(healed.size(), short_list);
    if (listed) {
      for (const std::string_view name : in_natural_order(kept)) test_.add(Glob::for_test(name));
    } else {
      test_.add(glob);
    }
    for (const std::string_view name : in_natural_order(healed)) {
      const Glob exemption = exemption_for(name);
      healed_.add(exemption);
      if (!listed) exempt_.add(exemption);
    }
  }

  NewPatterns take() { return {test_.take(), exempt_.take(), healed_.take()}; }

 private:
  bool knows_all_of(const Glob& glob) {
    if (judgement_.whole_inventory) {
      remarks_.assumptions.insert("the project has no test binary besides those in the evidence");
      return true;
    }
    if (glob.is_literal() || (judgement_.listed && is_within_one_suite(glob))) {
      assume_suites_are_whole();
      return true;
    }
    const char* cause = "may match tests of other binaries; if there are none, add --all-binaries";
    if (!judgement_.listed) {
      cause =
          "may match tests that were not seen, as no audit or complete run of this rule lists a "
          "whole binary";
    } else if (judgement_.is_shared) {
      cause = "may match tests of other projects, as the rule names none";
    }
    remarks_.notes.insert(fmt::format("{} stays: it {}", quote(glob.text()), cause));
    return false;
  }

  void assume_suites_are_whole() {
    if (judgement_.whole_inventory) return;
    remarks_.assumptions.insert("no other binary has a suite of the same name as an audited one");
  }

  // A suite that has healed as a whole takes one line.
  Glob exemption_for(std::string_view name) {
    const auto suite = healed_by_suite_.find(suite_of(name));
    if (!judgement_.listed || suite == healed_by_suite_.end() || suite->second < 2 ||
        suite->first.empty()) {
      return Glob::for_test(name);
    }
    assume_suites_are_whole();
    return Glob(Glob::for_test(suite->first).text() + "*");
  }

  const Judgement& judgement_;
  Remarks& remarks_;
  std::map<std::string_view, std::size_t> healed_by_suite_;  // of suites with no other test
  PatternList test_;
  PatternList exempt_;
  PatternList healed_;
};

}  // namespace

NewPatterns rewrite_patterns(const Judgement& judgement, const Healing& healing, Remarks& remarks) {
  const std::vector<Glob>& globs = judgement.rule->when.test;
  GlobIndex index = index_of(globs);
  const auto by_glob = [&](const Names& names) {
    std::vector<Names> matched(globs.size());
    for (const std::string_view name : names) {
      for (const std::uint32_t i : index.find(name)) matched[i].insert(matched[i].end(), name);
    }
    return matched;
  };
  const std::vector<Names> healed = by_glob(healing.healed);
  const std::vector<Names> kept = by_glob(healing.kept);
  Rewriter rewriter(judgement, healing, remarks);
  for (std::size_t i = 0; i < globs.size(); ++i) rewriter.rewrite(globs[i], healed[i], kept[i]);
  return rewriter.take();
}

}  // namespace skipbook
