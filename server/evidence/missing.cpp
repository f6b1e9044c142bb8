#include "server/evidence/missing.h"

#include <algorithm>
#include <iterator>

#include "core/match/matcher.h"
#include "server/os/system.h"

namespace skipbook {
namespace {

// Beyond this many, parameters would take hundreds of megabytes, so tests pair by name alone.
constexpr std::size_t most_tests_with_params = 100'000;

bool is_named(std::string_view choice, const std::string& name, const Build& build) {
  return choice.empty() || choice == name ||
         (build.facts.backend && choice == name_of(*build.facts.backend));
}

Inventory load(EvidenceReader& reader, const std::string& project, const Marks& wanted) {
  const bool with_params = wanted.tests() <= most_tests_with_params;
  Inventory inventory;
  TestRecord test;
  reader.each_test(project, wanted, [&](TestNumber /*number*/, const TestLine& line) {
    line.copy_to(test);
    with_params ? inventory.add(test) : inventory.add_without_params(test);
  });
  return inventory;
}

MissingSummary summary_of(const BuildComparison& builds, const InventoryDifference& difference) {
  MissingSummary summary{.builds = builds,
                         .missing = count_tests(difference.missing),
                         .unexpected = count_tests(difference.unexpected)};
  for (const auto& [suite, tests] : difference.missing) {
    summary.suites.push_back(
        {std::string(suite), tests.size(), std::string(tests.front()->name())});
  }
  for (const ExcusedTests& tests : difference.excused) summary.excused += count_tests(tests.suites);
  return summary;
}

}  // namespace

void compare_builds(
    EvidenceReader& reader, const Revision& revision, const std::string& project,
    std::string_view a, std::string_view b,
    const std::function<void(const BuildComparison&, const InventoryDifference&)>& each) {
  const std::map<std::string, Build> builds = reader.builds(project);
  const std::vector<const Rule*> rules = rules_for_project(revision.rules(), project);
  for (const auto& [name, build] : builds) {
    if (!is_named(b, name, build)) continue;
    BuildComparison comparison{.b = name, .compared = build.is_complete()};
    Build expected;
    for (const auto& [other_name, other] : builds) {
      if (other_name == name || !is_named(a, other_name, other)) continue;
      comparison.a.push_back(other_name);
      expected.add(other);
    }
    if (comparison.a.empty()) continue;
    if (!comparison.compared) {
      each(comparison, {});
      continue;
    }
    std::ranges::set_difference(expected.binaries, build.binaries,
                                std::back_inserter(comparison.binaries_only_in_a));
    // Tests that both have under one number are never read.
    const Inventory only_in_a = load(reader, project, expected.tests.without(build.tests));
    const Inventory only_in_b = load(reader, project, build.tests.without(expected.tests));
    Facts facts = build.facts;
    facts.labels.emplace();
    InventoryDifference difference = compare_inventories(only_in_a, only_in_b, rules, facts);
    difference.shared += build.tests.tests() - only_in_b.size();
    each(comparison, difference);
  }
}

const std::vector<MissingSummary>& missing_summaries(EvidenceReader& reader,
                                                     const ProjectView& view) {
  const std::scoped_lock lock(view.missing_mutex);
  if (!view.missing) {
    auto summaries = std::make_shared<std::vector<MissingSummary>>();
    compare_builds(reader, *view.revision, view.evidence.project, "", "",
                   [&](const BuildComparison& builds, const InventoryDifference& difference) {
                     summaries->push_back(summary_of(builds, difference));
                   });
    view.missing = std::move(summaries);
    release_free_memory();
  }
  return *view.missing;
}

}  // namespace skipbook
