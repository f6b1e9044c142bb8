// All that routes and pages read of the uploaded runs. A project with no name is "", and a build is
// an arch, or a backend where no arch is known.
//
// Every function may take seconds and throws DatabaseError, so call it on a worker.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/file.h"
#include "core/evidence/judge.h"
#include "server/catalog/catalog.h"
#include "server/evidence/builds.h"
#include "server/evidence/daily_counts.h"
#include "server/evidence/policy.h"
#include "server/evidence/test_index.h"

namespace skipbook {

// One suite in one build, as its tests last fared in an ordinary run.
struct SuiteCounts {
  std::string suite;
  std::string build;
  std::size_t tests = 0;
  std::size_t skipped_by_rule = 0;
  std::size_t disabled = 0;  // this and the next are the skips that no rule tracks
  std::size_t skipped_itself = 0;
};

struct MissingSummary;

// A project's current rules, held against its runs.
struct ProjectView {
  // Null if the project has no such rule.
  const Judgement* judgement_of(std::string_view rule_id) const;

  Catalog::Shared revision;
  Evidence evidence;
  std::vector<Judgement> judgements;  // each rule's verdict, devices and tests, in the rules' order
  std::vector<std::string> builds;
  std::vector<SuiteCounts> suites;  // by suite, then build; only where it has tests

  // For missing_summaries, which only one page needs.
  mutable std::mutex missing_mutex;
  mutable std::shared_ptr<const std::vector<MissingSummary>> missing;
};

// For any thread.
class EvidenceReader {
 public:
  EvidenceReader(Database& database, const Catalog& catalog, const EvidencePolicy& policy)
      : database_(&database), catalog_(&catalog), policy_(&policy) {}

  // Those that have runs or rules of their own, by name. If that is none, it is just "".
  std::vector<std::string> projects();

  // It is kept until the rules, the project's runs or the date change.
  std::shared_ptr<const ProjectView> view(const std::string& project);

  // Oldest first.
  std::vector<DailyCounts> counts_over_time(const std::string& project);

  // When a revision first had a rule with this id. Empty while that revision cannot be stored.
  std::optional<UnixTime> first_seen(std::string_view rule_id);

  // For missing suites, see missing.h, which is built on these two.
  std::map<std::string, Build> builds(const std::string& project);
  void each_test(const std::string& project, const Marks& wanted, const NumberedTestCallback& each);

 private:
  struct Kept {
    Catalog::Shared revision;
    std::shared_ptr<TestIndex> index;
    std::string stamp;
    std::shared_ptr<const ProjectView> view;
  };
  std::vector<StoredDevice> devices(Transaction& transaction, const std::string& project) const;

  Database* database_;
  const Catalog* catalog_;
  const EvidencePolicy* policy_;
  std::mutex mutex_;  // held while a view is made, so that a crowd makes it once
  Lru<Kept> kept_{1024 * mebibyte};
};

}  // namespace skipbook
