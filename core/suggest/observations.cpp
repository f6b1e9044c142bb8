#include "core/suggest/observations.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "core/facts/facts.h"

namespace skipbook::suggest {
namespace {

Seen sighting_of(const TestRecord& test) {
  const bool by_rule = test.skip_cause() == SkipCause::rule;
  return {.failed = test.outcome == TestOutcome::failed,
          .passed = test.outcome == TestOutcome::passed,
          .undecided = test.outcome == TestOutcome::skipped && !by_rule,
          .off = test.outcome == TestOutcome::not_run || by_rule};
}

// Keeps a feature only if every report of that arch states it, and they differ in it.
Arch with_telling_features(const Arch& arch, const std::vector<ArchResults>& all) {
  Arch told{.name = arch.name};
  for (const auto& [feature, on] : arch.features) {
    bool differs = false;
    bool is_stated = true;
    for (const ArchResults& other : all) {
      if (other.arch.name != arch.name) continue;
      const auto found = other.arch.features.find(feature);
      is_stated = is_stated && found != other.arch.features.end();
      differs = differs || (is_stated && found->second != on);
    }
    if (differs && is_stated) told.features.emplace(feature, on);
  }
  return told;
}

void compare_namesakes(std::vector<Seen>& seen, const std::vector<TestId>& first_namesake) {
  std::vector<Seen> by_name(seen.size());
  for (TestId test = 0; test < seen.size(); ++test) by_name[first_namesake[test]].add(seen[test]);
  for (TestId test = 0; test < seen.size(); ++test) {
    const Seen name = by_name[first_namesake[test]];
    seen[test].flaky = name.failed && name.passed && (seen[test].failed || seen[test].passed);
    seen[test].by_name = name.failed || name.passed || name.undecided || name.off;
    if (name.failed || seen[test].passed) seen[test].undecided = false;
  }
}

}  // namespace

void Seen::add(Seen other) {
  *this = std::bit_cast<Seen>(static_cast<std::uint8_t>(std::bit_cast<std::uint8_t>(*this) |
                                                        std::bit_cast<std::uint8_t>(other)));
}

TestId Observations::intern(const TestRecord& test) {
  const auto is_same = [&](TestId id) {
    const TestView& view = tests_[id].view;
    return view.name == test.name && view.type_param == test.type_param &&
           view.value_param == test.value_param;
  };
  const auto id = static_cast<TestId>(tests_.size());
  const auto first = first_by_name_.find(test.name);
  const bool is_new_name = first == first_by_name_.end();
  if (!is_new_name) {
    if (is_same(first->second)) return first->second;
    const std::size_t hash =
        std::hash<std::string>{}(test.name + test.type_param + test.value_param);
    for (auto [at, end] = later_namesakes_.equal_range(hash); at != end; ++at) {
      if (is_same(at->second)) return at->second;
    }
    later_namesakes_.emplace(hash, id);
  }
  tests_.add(test);
  first_namesake_.push_back(is_new_name ? id : first->second);
  if (is_new_name) first_by_name_.emplace(tests_[id].name(), id);
  listed_.push_back(false);
  return id;
}

void Observations::add_result(const TestRecord& test) {
  has_results_ = has_results_ || test.outcome != TestOutcome::listed;
  report_.emplace_back(intern(test), sighting_of(test));
}

void Observations::add_listed(const TestRecord& test) {
  const TestId id = intern(test);
  listed_[first_namesake_[id]] = true;
}

void Observations::end_report(const Arch& arch, const RunRecord& run) {
  auto results = std::ranges::find(results_, arch, &ArchResults::arch);
  if (results == results_.end()) results = results_.insert(results, {.arch = arch});
  results->seen.resize(tests_.size());
  const std::string_view complete = property(run.properties, "skipbook_complete");
  // One in which nothing passed is most likely a second run of what failed.
  const bool has_pass = std::ranges::any_of(report_, [](auto& each) { return each.second.passed; });
  for (auto [test, seen] : std::exchange(report_, {})) {
    seen.in_whole = complete == "1";
    seen.in_plain = complete.empty() && has_pass;
    results->seen[test].add(seen);
  }
  has_results_ = false;
  are_from_windows_.insert(property(run.properties, "skipbook_os") == name_of(Os::windows));
}

std::vector<TestView> Observations::views_of(TestId test) const {
  std::vector<TestView> views;
  for (const bool is_from_windows : are_from_windows_) {
    views.emplace_back(tests_[test].view).is_from_windows = is_from_windows;
  }
  return views;
}

std::vector<ArchResults> Observations::results() const {
  std::map<std::string, ArchResults> by_arch;
  for (const ArchResults& each : results_) {
    const Arch arch = with_telling_features(each.arch, results_);
    ArchResults& merged = by_arch[arch.text()];
    merged.arch = arch;
    merged.seen.resize(tests_.size());
    for (TestId test = 0; test < each.seen.size(); ++test) merged.seen[test].add(each.seen[test]);
  }
  std::vector<ArchResults> results;
  for (auto& [text, each] : by_arch) {
    compare_namesakes(each.seen, first_namesake_);
    results.push_back(std::move(each));
  }
  return results;
}

}  // namespace skipbook::suggest
