#include "server/evidence/reader.h"

#include <algorithm>
#include <set>

#include "server/evidence/gather.h"
#include "server/os/system.h"
#include "server/store/runs.h"

namespace skipbook {
namespace {

void count_suites(const std::map<std::string, Build>& builds, const TestIndex& index,
                  ProjectView& view) {
  std::vector<std::vector<SuiteCounts>> by_build;
  for (const auto& [name, build] : builds) {
    view.builds.push_back(name);
    auto& counts = by_build.emplace_back(index.suites().size(), SuiteCounts{.build = name});
    for (TestNumber test = build.tests.first(); test < build.tests.end(); ++test) {
      const Mark mark = build.tests[test];
      if (mark == Mark::absent) continue;
      SuiteCounts& suite = counts[index.suite_of(test)];
      ++suite.tests;
      if (mark == Mark::skipped_by_rule) ++suite.skipped_by_rule;
      if (mark == Mark::disabled) ++suite.disabled;
      if (mark == Mark::skipped_itself) ++suite.skipped_itself;
    }
  }
  for (const auto& [name, number] : index.suites()) {
    for (const auto& counts : by_build) {
      if (counts[number].tests > 0) view.suites.emplace_back(counts[number]).suite = name;
    }
  }
}

// In bytes, roughly.
std::size_t weight_of(const ProjectView& view, const TestIndex& index) {
  std::size_t weight = (index.size() * sizeof(std::uint32_t)) + (view.suites.size() * 150);
  for (const auto& [number, test] : index.chosen()) {
    weight += 200 + test->name.size() + test->type_param.size() + test->value_param.size();
  }
  for (const Observation& observation : view.evidence.observations) {
    weight += observation.tests.size() * (sizeof(TestEvidence) + sizeof(TestJudgement));
  }
  for (const Judgement& judgement : view.judgements) weight += 400 * (1 + judgement.devices.size());
  return weight;
}

}  // namespace

const Judgement* ProjectView::judgement_of(std::string_view rule_id) const {
  const auto found = std::ranges::find_if(
      judgements, [&](const Judgement& judgement) { return judgement.rule->id == rule_id; });
  return found == judgements.end() ? nullptr : &*found;
}

std::vector<std::string> EvidenceReader::projects() {
  Transaction transaction = database_->read();
  const std::vector<std::string> stored = list_projects(transaction);
  std::set names(stored.begin(), stored.end());
  const Catalog::Shared revision = catalog_->current();
  for (const Rule& rule : revision->rules()) {
    if (!rule.project.empty()) names.insert(rule.project);
  }
  if (names.empty()) names.emplace();
  return {names.begin(), names.end()};
}

std::vector<StoredDevice> EvidenceReader::devices(Transaction& transaction,
                                                  const std::string& project) const {
  std::vector<StoredDevice> devices = load_devices(transaction, project);
  drop_deleted_tests(devices, policy_->oldest_counted(unix_now_ms()));
  return devices;
}

std::shared_ptr<const ProjectView> EvidenceReader::view(const std::string& project) {
  const std::scoped_lock lock(mutex_);
  Transaction transaction = database_->read();
  const UnixMilliseconds now = unix_now_ms();
  const std::string today = date_of(now / 1000);
  Kept kept{.revision = catalog_->current(),
            .stamp = today + runs_stamp(transaction, project, policy_->oldest_counted(now))};
  if (const Kept* old = kept_.find(project); old != nullptr && old->revision == kept.revision) {
    if (old->stamp == kept.stamp) return old->view;
    kept.index = old->index;
  }
  // The old view's memory goes first, and an index that fails halfway is not used again.
  kept_.put(project, {}, 0);
  release_free_memory();

  const std::vector<const Rule*> rules = rules_for_project(kept.revision->rules(), project);
  if (!kept.index) kept.index = std::make_shared<TestIndex>(project, rules);
  kept.index->catch_up(transaction);
  const std::vector<StoredDevice> stored = devices(transaction, project);
  auto view = std::make_shared<ProjectView>();
  view->revision = kept.revision;
  view->evidence = gather_evidence(transaction, {rules, stored, *kept.index, *policy_, now});
  view->evidence.project = project;
  view->judgements = judge(rules, view->evidence, today);
  count_suites(builds_of(stored, policy_->oldest_counted(now)), *kept.index, *view);
  kept.view = view;
  kept_.put(project, kept, weight_of(*view, *kept.index));
  release_free_memory();
  return view;
}

std::vector<DailyCounts> EvidenceReader::counts_over_time(const std::string& project) {
  Transaction transaction = database_->read();
  return load_daily_counts(transaction, project, policy_->days);
}

std::optional<UnixTime> EvidenceReader::first_seen(std::string_view rule_id) {
  Transaction transaction = database_->read();
  return skipbook::first_seen(transaction, rule_id);
}

std::map<std::string, Build> EvidenceReader::builds(const std::string& project) {
  Transaction transaction = database_->read();
  return builds_of(devices(transaction, project), policy_->oldest_counted(unix_now_ms()));
}

void EvidenceReader::each_test(const std::string& project, const Marks& wanted,
                               const NumberedTestCallback& each) {
  Transaction transaction = database_->read();
  each_stored_test(transaction, project, wanted, each);
}

}  // namespace skipbook
