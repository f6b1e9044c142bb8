#include "client/binary/test_chooser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/file.h"

namespace skipbook {
namespace {

// A pattern with `*` is tried on every test, and this many tries take about a second.
constexpr std::size_t affordable_tries = 50'000'000;
constexpr std::size_t longest_filter_argument = 2000;
constexpr double filter_bytes_a_second = 1e10;
constexpr double least_start_seconds = 1;  // a listing is quick, but does not open the GPU

// A build with Abseil has no --gtest_flagfile, so a short filter does without.
std::string filter_argument(const std::string& filter, const std::filesystem::path& folder) {
  std::string flag = "--gtest_filter=" + filter;
  if (flag.size() <= longest_filter_argument) return flag;
  replace_file(folder / "flags", flag + "\n");
  return "--gtest_flagfile=" + (folder / "flags").string();
}

}  // namespace

ShardDealer::ShardDealer(const GtestFlags& flags)
    : shard_(flags.shard()), runs_disabled_(flags.is_on("also_run_disabled_tests")) {}

ShardDealer::Deal ShardDealer::deal(std::string_view suite, std::string_view name) {
  const Deal deal{.runnable = runs_disabled_ || !has_disabled_name(suite, name),
                  .ours = dealt_ % shard_.count == shard_.index,
                  .round = dealt_ / shard_.count};
  if (deal.runnable) ++dealt_;
  return deal;
}

TestChooser::TestChooser(const TestBinary& binary, const Inventory& tests, const RunRecord& listing)
    : binary_(binary),
      tests_(tests),
      lists_every_test_(listing.stated_tests == tests.size()),
      writes_json_(listing.form == TestsForm::json),
      most_prefixes_(affordable_tries / (std::max(listing.stated_tests, tests.size()) + 1)),
      by_name_(tests.size()) {
  std::iota(by_name_.begin(), by_name_.end(), 0);
  std::ranges::stable_sort(by_name_, {}, [&](std::size_t i) { return tests[i].name(); });
}

NamePatterns TestChooser::patterns_for(std::span<const Want> wants, std::size_t most_prefixes,
                                       std::string_view reserved) const {
  std::vector<WantedName> names;
  names.reserve(by_name_.size());
  for (const std::size_t i : by_name_) names.push_back({tests_[i].name(), wants[i]});
  return name_patterns(names, most_prefixes, reserved);
}

// These replace the user's filter and sharding. A prefix could match a test that was not listed.
NamePatterns TestChooser::patterns_to_keep(const std::vector<bool>& is_chosen) const {
  std::vector<Want> wants;
  wants.reserve(is_chosen.size());
  for (const bool chosen : is_chosen) wants.push_back(chosen ? Want::match : Want::miss);
  return patterns_for(wants, lists_every_test_ ? most_prefixes_ : 0, ":*?\n-");
}

// These are added to the user's filter, and GoogleTest still shards. Dropping a test would move all
// later ones to other shards, so its whole round is dropped: the others in it are not ours.
std::optional<NamePatterns> TestChooser::patterns_to_drop(
    const std::vector<bool>& is_chosen) const {
  const std::optional<std::string> filter = binary_.flags().filter();
  if (filter ? filter->find('\n') != std::string::npos : !lists_every_test_) return std::nullopt;
  // A log line taken for a test in a text listing would put our rounds out of step.
  if (!writes_json_ && binary_.flags().shard().count > 1) return std::nullopt;
  std::vector<ShardDealer::Deal> deals;
  std::vector<Want> want_by_round(tests_.size() + 1, Want::either);
  ShardDealer dealer(binary_.flags());
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    const auto deal = deals.emplace_back(dealer.deal(tests_[i].suite(), tests_[i].name()));
    if (is_chosen[i] && !(deal.ours && deal.runnable)) return std::nullopt;
    if (deal.ours && deal.runnable)
      want_by_round[deal.round] = is_chosen[i] ? Want::miss : Want::match;
  }
  std::vector<Want> wants(deals.size(), Want::either);
  for (std::size_t i = 0; i < deals.size(); ++i) {
    if (deals[i].runnable) wants[i] = want_by_round[deals[i].round];
  }
  NamePatterns dropped = patterns_for(wants, most_prefixes_, ":*?\n");
  return dropped.exact ? std::optional(std::move(dropped)) : std::nullopt;
}

TestChooser::Filter TestChooser::filter_for(std::span<const std::size_t> chosen) const {
  std::vector<bool> is_chosen(tests_.size());
  for (const std::size_t i : chosen) is_chosen.at(i) = true;
  const NamePatterns kept = patterns_to_keep(is_chosen);
  const std::optional<NamePatterns> dropped = patterns_to_drop(is_chosen);
  if (!dropped || (kept.exact && kept.patterns.size() < dropped->patterns.size())) {
    return {fmt::format("{}", fmt::join(kept.patterns, ":")), true};
  }
  if (dropped->patterns.empty()) return {};
  const std::string own = binary_.flags().filter().value_or("*");
  const char joint = own.find('-') == std::string::npos ? '-' : ':';
  return {fmt::format("{}{}{}", own, joint, fmt::join(dropped->patterns, ":"))};
}

std::size_t TestChooser::cheapest_parts(std::span<const std::size_t> chosen,
                                        std::chrono::duration<double> start_up) const {
  const double start_seconds = std::max(start_up.count(), least_start_seconds);
  std::size_t best = 1;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t parts = 1;
       parts <= chosen.size() && static_cast<double>(parts) * start_seconds < least; parts *= 2) {
    const std::size_t size = chosen.size() / parts;
    const Filter middle = filter_for(chosen.subspan((chosen.size() - size) / 2, size));
    const std::size_t copied = chosen.size() * (middle.text ? middle.text->size() : 0);
    const double seconds = (static_cast<double>(parts) * start_seconds) +
                           (static_cast<double>(copied) / filter_bytes_a_second);
    if (seconds < least) std::tie(best, least) = std::pair(parts, seconds);
  }
  return best;
}

ChosenRun TestChooser::choose(std::span<const std::size_t> chosen,
                              const std::filesystem::path& folder, TestsForm report_form) const {
  const Filter filter = filter_for(chosen);
  ChosenRun run{.spec = filter.replaces_sharding ? binary_.unsharded_spec() : binary_.spec()};
  if (filter.text) run.spec.command.push_back(filter_argument(*filter.text, folder));
  const std::string format = report_form == TestsForm::json && writes_json_ ? "json" : "xml";
  run.report = folder / ("report." + format);
  std::filesystem::remove(run.report);
  run.spec.command.push_back(fmt::format("--gtest_output={}:{}", format, run.report.string()));
  return run;
}

}  // namespace skipbook
