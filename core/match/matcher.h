// Finds the rules that hit a test without trying each rule. The server, the commands and (through
// its child) the plugin all match with this.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/match/glob_index.h"
#include "core/rules/rule.h"

namespace skipbook {

struct Hit {
  const Rule* rule;
  Truth truth;  // `yes`, or `unknown` where a missing fact leaves it open
};

// Sure hits first, then by strength of action, then by id.
bool comes_before(const Hit& a, const Hit& b);

// Not for use by two threads at once. The rules must outlive it.
class Matcher {
 public:
  // The caller chooses the project's rules; see rules_for_project.
  Matcher(const std::vector<const Rule*>& rules, Facts facts);

  // Every rule that hits the test or might, in order. The result lasts until the next call.
  std::span<const Hit> match(const TestView& test);

  const Facts& facts() const { return facts_; }

 private:
  // A rule that the facts do not rule out.
  struct Entry {
    const Rule* rule;
    Truth for_run;  // its backend and its keys about the run
    bool settled;   // whether `for_run` and the index say all there is to say
    std::uint64_t last_tried = 0;
    // Finds the `unless` maps by their `test`, if those are long, as `prune` can make them.
    std::unique_ptr<GlobIndex> exemptions;
  };
  static Truth is_exempt(Entry& entry, Subject& subject);
  void index_entries();
  void try_entry(std::uint32_t index, Subject& subject, bool name_matches);

  Facts facts_;
  std::vector<Entry> entries_;
  GlobIndex by_name_;
  GlobIndex by_param_;
  GlobIndex by_name_if_cut_;  // the rules of by_param_, for a test whose parameter is not all known
  bool searches_params_ = false;
  std::uint64_t tests_seen_ = 0;
  std::vector<Hit> hits_;
};

// The rule that decides, among what `match` returned; null if the test simply runs.
inline const Rule* deciding_rule(std::span<const Hit> hits) {
  return !hits.empty() && hits.front().truth == Truth::yes ? hits.front().rule : nullptr;
}

// The rules that a run of `project` (empty for none) gets.
std::vector<const Rule*> rules_for_project(std::span<const Rule> rules, std::string_view project);

}  // namespace skipbook
