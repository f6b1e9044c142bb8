// One rule: what it says, its age, and how its tests fare on each device.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/manifest/write.h"
#include "server/pages/rule_fields.h"

namespace skipbook {
namespace {

constexpr std::size_t tests_per_page = 100;
constexpr std::size_t most_devices = 100;
constexpr std::size_t most_yaml_lines = 100;

Items yaml_lines(const Rule& rule) {
  const std::string yaml = write_rule(rule, 0);
  Items lines;
  for (std::string_view rest = yaml; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const bool is_too_many = lines.size() == most_yaml_lines;
    lines.emplace_back(is_too_many ? "…" : shortened(line));
    if (is_too_many) break;
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  return lines;
}

Fields age_fields(UnixTime first_seen) {
  const UnixTime days = std::max<UnixTime>(0, unix_now() - first_seen) / day_seconds;
  return {{"since", date_of(first_seen)},
          {"days", days == 0 ? "under a day" : counted(static_cast<std::size_t>(days), "day")}};
}

Fields test_fields(const Visit& visit, const TestJudgement& test, const Facts& facts) {
  constexpr std::array<std::string_view, standing_count> words{
      "healed", "passing", "not run", "skips itself", "flaky", "failing"};
  const KnownTest& known = *test.test;
  const std::string_view comma = known.type_param.empty() || known.value_param.empty() ? "" : ", ";
  return {{"name", shortened(known.name)},
          {"param", shortened(known.type_param).append(comma) + shortened(known.value_param)},
          {"href", visit.link("why", {{"test", known.name},
                                      {"arch", facts.arch ? facts.arch->text() : ""},
                                      {"rocm", facts.rocm ? facts.rocm->text() : ""},
                                      {"cuda", facts.cuda ? facts.cuda->text() : ""}})},
          {"standing", name_of(test.standing)},
          {"words", words.at(static_cast<std::size_t>(test.standing))},
          {"passes", test.history.passes}};
}

// The one asked for, or else the first on which the rule hits a test.
std::size_t shown_device(const Visit& visit, const std::vector<DeviceJudgement>& devices) {
  if (const auto number = visit.parameters.count("device", devices.size())) return *number - 1;
  const auto first = std::ranges::find_if(devices, [](auto& each) { return !each.tests.empty(); });
  return first == devices.end() ? 0 : static_cast<std::size_t>(first - devices.begin());
}

void fill_evidence(Visit& visit, const Judgement& judgement) {
  const std::size_t shown = shown_device(visit, judgement.devices);
  Items devices;
  for (std::size_t i = 0; i < std::min(judgement.devices.size(), most_devices); ++i) {
    Fields fields = device_fields(visit, judgement, i);
    fields["current"] = i == shown;
    devices.push_back(std::move(fields));
  }
  visit.fields["devices"] = std::move(devices);
  if (judgement.devices.size() > most_devices)
    visit.fields["more_devices"] = judgement.devices.size() - most_devices;

  const DeviceJudgement& device = judgement.devices[shown];
  std::vector<const TestJudgement*> worst_first;
  worst_first.reserve(device.tests.size());
  for (const TestJudgement& test : device.tests) worst_first.push_back(&test);
  std::ranges::stable_sort(worst_first, std::greater(), &TestJudgement::standing);
  Items rows;
  const auto [begin, end] = visit.paginate(worst_first.size(), tests_per_page);
  for (std::size_t i = begin; i < end; ++i)
    rows.push_back(test_fields(visit, *worst_first[i], device.facts));
  if (rows.empty()) return;
  visit.fields["hit"] =
      Fields{{"device", shortened(describe_device(device.facts))}, {"rows", std::move(rows)}};
}

void fill(Visit& visit) {
  const Judgement* judgement = visit.view->judgement_of(visit.typed("id"));
  if (judgement == nullptr) {
    throw HttpError(
        Status::not_found,
        fmt::format("this project has no rule {}; it may have been taken out or changed",
                    quote(visit.typed("id"))));
  }
  const Rule& rule = *judgement->rule;
  Fields fields = rule_fields(visit, *judgement);
  visit.fields["title"] = fields["tests"];
  fields["id"] = rule.id;
  fields["reason"] = rule.reason;
  fields["owner"] = rule.owner;
  fields["review_by"] = rule.review_by;
  fields["yaml"] = yaml_lines(rule);
  fields["is"] = Fields{{name_of(judgement->verdict), true}};
  fields["passes_needed"] = passes_needed(rule.action);
  fields["has_devices"] = !judgement->devices.empty();
  if (const auto first_seen = visit.evidence->first_seen(rule.id))
    fields["age"] = age_fields(*first_seen);
  if (!judgement->devices.empty()) fill_evidence(visit, *judgement);
  visit.fields["rule"] = std::move(fields);
}

const PageRegistration registration({.path = "/rule",
                                     .title = "Rule",
                                     .content = "rule.html",
                                     .parameters = {"id", "device", "page"},
                                     .fill = fill});

}  // namespace
}  // namespace skipbook
