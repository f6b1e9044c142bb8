#include "server/evidence/daily_counts.h"

#include <map>

#include "server/embedded.h"
#include "server/evidence/builds.h"

namespace skipbook {

std::vector<DailyCounts> load_daily_counts(Transaction& transaction, std::string_view project,
                                           std::int64_t days) {
  using Count = std::int64_t;
  using ByBinary = std::map<std::string, DailyCounts>;

  // Where devices of one build differ on a day, the one with most tests stands for it.
  std::map<std::pair<UnixTime, std::string>, ByBinary> runs;
  std::map<Count, std::string> build_of_device;
  for (const auto& [day, device, facts, binary, tests, skipped, untracked] :
       transaction.rows<Count, Count, std::string_view, std::string, Count, Count, Count>(
           embedded::list_daily_counts_sql, project)) {
    std::string& build = build_of_device[device];
    if (build.empty()) build = build_name(parse_facts_text(facts));
    DailyCounts& counts = runs[{day, build}][binary];
    if (tests >= counts.tests) counts = {day * day_seconds, build, tests, skipped, untracked};
  }

  std::vector<DailyCounts> series;
  std::map<std::string, ByBinary> latest;
  for (const auto& [day_and_build, binaries] : runs) {
    const auto& [day, build] = day_and_build;
    for (const auto& [binary, counts] : binaries) latest[build][binary] = counts;
    DailyCounts& sum = series.emplace_back(DailyCounts{day * day_seconds, build});
    for (const auto& [binary, counts] : latest[build]) {
      if (counts.day < sum.day - (days * day_seconds)) continue;
      sum.tests += counts.tests;
      sum.skipped_by_rule += counts.skipped_by_rule;
      sum.untracked += counts.untracked;
    }
  }
  return series;
}

}  // namespace skipbook
