#include "server/pages/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "server/pages/page.h"

namespace skipbook {
namespace {

using Days = std::vector<const DailyCounts*>;

// Maps to percentages of the plot.
struct Axes {
  UnixTime first = 0;
  UnixTime last = 0;
  std::int64_t top = 1;

  std::string x(UnixTime time) const { return percent(time - first, last - first); }
  std::string y(std::int64_t count) const { return percent(top - count, top); }

  static std::string percent(std::int64_t part, std::int64_t whole) {
    return fmt::format("{:.1f}", 100 * static_cast<double>(part) / static_cast<double>(whole));
  }
};

// The first of 1, 2, ... 10, 20, ... 100, 200, ... that is at least `count`.
std::int64_t rounded_up(std::int64_t count) {
  std::int64_t step = 1;
  while (count > 10 * step) step *= 10;
  return (count + step - 1) / step * step;
}

// In steps, since a count holds until the next run.
std::string path_of(const Days& days, std::int64_t DailyCounts::* count, const Axes& axes) {
  std::int64_t level = days.front()->*count;
  std::string path = fmt::format("M{} {}", axes.x(days.front()->day), axes.y(level));
  for (const DailyCounts* counts : days) {
    if (counts->*count == level) continue;
    level = counts->*count;
    path += fmt::format("H{}V{}", axes.x(counts->day), axes.y(level));
  }
  return path + 'H' + axes.x(days.back()->day);
}

Fields chart(const Days& days, const Axes& axes) {
  const DailyCounts& first = *days.front();
  const DailyCounts& last = *days.back();
  const std::int64_t change = last.skipped_by_rule - first.skipped_by_rule;
  const bool has_untracked =
      std::ranges::any_of(days, [](const DailyCounts* counts) { return counts->untracked > 0; });
  return {{"build", last.build},
          {"skipped", last.skipped_by_rule},
          {"tests", last.tests},
          {"untracked", last.untracked},
          {"since", date_of(first.day)},
          {"until", date_of(last.day)},
          {"is_one_day", days.size() == 1},
          {"fell", change < 0},
          {"rose", change > 0},
          {"is_level", change == 0},
          {"change", std::abs(change)},
          {"top", axes.top},
          {"from", date_of(axes.first)},
          {"to", date_of(axes.last)},
          {"line", path_of(days, &DailyCounts::skipped_by_rule, axes)},
          {"untracked_line", has_untracked ? path_of(days, &DailyCounts::untracked, axes) : ""},
          {"first_x", axes.x(first.day)},
          {"last_x", axes.x(last.day)},
          {"last_y", axes.y(last.skipped_by_rule)}};
}

}  // namespace

Items charts(const std::vector<DailyCounts>& oldest_first) {
  if (oldest_first.empty()) return {};
  Axes axes{.first = oldest_first.back().day - (7 * day_seconds), .last = oldest_first.back().day};
  std::map<std::string_view, Days, BuildOrder> by_build;
  for (const DailyCounts& counts : oldest_first) {
    if (counts.day < axes.last - (365 * day_seconds)) continue;
    by_build[counts.build].push_back(&counts);
    axes.first = std::min(axes.first, counts.day);
    axes.top = std::max({axes.top, counts.skipped_by_rule, counts.untracked});
  }
  axes.top = rounded_up(axes.top);
  Items items;
  for (const auto& [build, days] : by_build) items.push_back(chart(days, axes));
  return items;
}

}  // namespace skipbook
