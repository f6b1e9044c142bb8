// What each build lacks that the project's other builds have.
#include <algorithm>

#include "core/base/text.h"
#include "server/evidence/missing.h"
#include "server/pages/rule_fields.h"

namespace skipbook {
namespace {

constexpr std::size_t suites_per_build = 10;
constexpr std::size_t suites_per_page = 100;

bool has_suite(const ProjectView& view, std::string_view suite, std::string_view build) {
  const auto cells = std::ranges::equal_range(view.suites, suite, {}, &SuiteCounts::suite);
  return std::ranges::find(cells, build, &SuiteCounts::build) != cells.end();
}

Fields comparison_fields(Visit& visit, const MissingSummary& summary, bool is_alone) {
  const BuildComparison& builds = summary.builds;
  const std::span suites(summary.suites);
  const auto [begin, end] = is_alone ? visit.paginate(suites.size(), suites_per_page)
                                     : Visit::Slice{0, std::min(suites.size(), suites_per_build)};
  Items rows;
  for (const MissingSummary::Suite& suite : suites.subspan(begin, end - begin)) {
    rows.push_back(Fields{{"suite", shortened(suite.name)},
                          {"count", suite.tests},
                          {"is_whole", !has_suite(*visit.view, suite.name, builds.b)},
                          {"example", shortened(suite.example)}});
  }
  Fields fields{{"build", builds.b},
                {"others", first_few(builds.a, 8)},
                {"compared", builds.compared},
                {"has_rows", !suites.empty()},
                {"missing", summary.missing},
                {"unexpected", summary.unexpected},
                {"binaries", first_few(builds.binaries_only_in_a, 8)}};
  fields["rows"] = std::move(rows);
  if (summary.excused > 0) fields["excused"] = summary.excused;
  if (!is_alone && suites.size() > end) {
    fields["more"] = Fields{{"count", suites.size()},
                            {"href", visit.link("missing-suites", {{"build", builds.b}})}};
  }
  return fields;
}

void fill(Visit& visit) {
  const std::string_view build = visit.typed("build");
  const std::vector<std::string_view> builds(visit.builds.begin(), visit.builds.end());
  const std::string_view chosen = build.empty() ? "" : builds[parse_choice("build", build, builds)];
  Items comparisons;
  for (const std::string_view each : chosen.empty() ? builds : std::vector{chosen}) {
    for (const MissingSummary& summary : missing_summaries(*visit.evidence, *visit.view)) {
      if (summary.builds.b != each) continue;
      comparisons.push_back(comparison_fields(visit, summary, !chosen.empty()));
    }
  }
  visit.fields["comparisons"] = std::move(comparisons);
}

const PageRegistration registration({.path = "/missing-suites",
                                     .title = "Missing",
                                     .content = "missing_suites.html",
                                     .parameters = {"build", "page"},
                                     .fill = fill});

}  // namespace
}  // namespace skipbook
