// "Why is this test skipped?": what `skipbook explain` says, for the device that a form states.
#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/match/explanation.h"
#include "core/match/matcher.h"
#include "core/snapshot/query.h"
#include "server/pages/rule_fields.h"

namespace skipbook {
namespace {

constexpr std::size_t rules_per_page = 20;
constexpr std::size_t most_devices = 50;
constexpr std::size_t most_exemptions = 10;

Facts stated_facts(const Visit& visit) {
  Query query;
  for (const std::string_view name : {"backend", "arch", "os", "rocm", "cuda"}) {
    if (!visit.typed(name).empty()) query.set(name, visit.typed(name));
  }
  Facts facts = query.facts;
  facts.gpus = visit.parameters.count("gpus", 1'000'000);
  if (const auto gibibytes = visit.parameters.count("memory", 1'000'000))
    facts.memory = std::uint64_t{*gibibytes} << 30;
  facts.labels = parse_labels(visit.typed("labels"));
  return facts;
}

const KnownTest* find_test(const Observation& observation, std::string_view name) {
  const auto found = std::ranges::find_if(
      observation.tests, [&](const TestEvidence& each) { return each.test->name == name; });
  return found == observation.tests.end() ? nullptr : found->test.get();
}

bool has_typed_params(const Visit& visit) {
  return !visit.typed("type_param").empty() || !visit.typed("value_param").empty();
}

// A name such as `Gemm/1.Run` hides its dtype, so parameters that are not typed come from a run:
// one on the stated arch if there is any, since builds may number their tests differently.
TestView asked_test(const Visit& visit, const Facts& facts) {
  TestView test{visit.typed("test"), visit.typed("type_param"), visit.typed("value_param")};
  if (has_typed_params(visit)) return test;
  test.param_cut = true;
  for (const Observation& observation : visit.view->evidence.observations) {
    if (facts.backend && facts.backend != observation.facts.backend) continue;
    const KnownTest* seen = find_test(observation, test.name);
    if (seen == nullptr) continue;
    test = seen->view();
    if (build_name(observation.facts) == build_name(facts)) break;
  }
  return test;
}

// A rule that lets the test run settles nothing while one that would skip it is open.
Hit best_hit(const std::vector<RuleExplanation>& surest_first) {
  const auto skipping = std::ranges::find_if(surest_first, [](const RuleExplanation& each) {
    return each.truth != Truth::no && !runs_test(each.rule->action);
  });
  if (skipping != surest_first.end()) return {skipping->rule, skipping->truth};
  if (surest_first.empty()) return {nullptr, Truth::no};
  return {surest_first.front().rule, surest_first.front().truth};
}

Fields outcome_fields(const Visit& visit, const Hit& best) {
  if (best.truth != Truth::yes)
    return {{"rule", nullptr}, {"is_open", best.truth == Truth::unknown}};
  return {{"rule", rule_fields(visit, *best.rule)}, {"runs", runs_test(best.rule->action)}};
}

// What the current rules do to the test on each device that has reported.
Items on_known_devices(const Visit& visit, const TestView& test,
                       const std::vector<RuleExplanation>& explanations) {
  std::vector<const Rule*> rules;
  rules.reserve(explanations.size());
  for (const RuleExplanation& explanation : explanations) rules.push_back(explanation.rule);
  std::set<std::tuple<std::string, const Rule*, Truth>> outcomes;
  for (const Observation& observation : visit.view->evidence.observations) {
    if (outcomes.size() == most_devices) break;
    const KnownTest* own = find_test(observation, test.name);
    Matcher matcher(rules, observation.facts);
    const auto hits =
        matcher.match(own != nullptr && !has_typed_params(visit) ? own->view() : test);
    outcomes.emplace(describe_device(observation.facts), deciding_rule(hits),
                     hits.empty() ? Truth::no : hits.front().truth);
  }
  Items rows;
  for (const auto& [device, deciding, truth] : outcomes) {
    Fields row = outcome_fields(visit, {deciding, truth});
    row["device"] = shortened(device);
    rows.push_back(std::move(row));
  }
  return rows;
}

Items key_rows(const std::vector<KeyExplanation>& keys) {
  Items rows;
  for (const KeyExplanation& key : keys) {
    if (key.key == "project") continue;  // other projects' rules are not shown
    rows.push_back(Fields{{"key", key.key},
                          {"wanted", first_few(key.wanted, 6)},
                          {"actual", shortened(key.actual)},
                          {"truth", name_of(key.truth)}});
  }
  return rows;
}

Fields explanation_fields(const Visit& visit, const RuleExplanation& explanation) {
  Items exemptions;
  for (const auto& keys : explanation.unless) {
    if (exemptions.size() < most_exemptions)
      exemptions.push_back(Fields{{"checks", key_rows(keys)}});
  }
  Fields fields = rule_fields(visit, *explanation.rule);
  fields["is"] = Fields{{name_of(explanation.truth), true}};
  fields["checks"] = key_rows(explanation.keys);
  fields["exemptions"] = std::move(exemptions);
  if (explanation.unless.size() > most_exemptions)
    fields["more_exemptions"] = explanation.unless.size() - most_exemptions;
  return fields;
}

void fill(Visit& visit) {
  visit.fields["has_details"] = std::ranges::any_of(visit.parameters.all(), [](const auto& entry) {
    return !std::set<std::string_view>{"project", "test", "arch", "rocm", "page"}.contains(
        entry.first);
  });
  if (visit.typed("test").empty()) return;
  const Facts facts = stated_facts(visit);
  const TestView test = asked_test(visit, facts);
  auto explanations = explain(visit.view->revision->rules(), visit.project, facts, test);
  std::erase_if(explanations,
                [&](auto& each) { return !is_for_project(*each.rule, visit.project); });

  Fields answer = outcome_fields(visit, best_hit(explanations));
  answer["is_named"] = !explanations.empty();
  answer["type_param"] = shortened(test.type_param);
  answer["value_param"] = shortened(test.value_param);
  if (!facts.arch && !explanations.empty() && !visit.view->evidence.observations.empty())
    answer["known"] = Fields{{"rows", on_known_devices(visit, test, explanations)}};
  Items rules;
  const auto [begin, end] = visit.paginate(explanations.size(), rules_per_page);
  for (std::size_t i = begin; i < end; ++i)
    rules.push_back(explanation_fields(visit, explanations[i]));
  answer["explanations"] = std::move(rules);
  visit.fields["answer"] = std::move(answer);
}

const PageRegistration registration({.path = "/why",
                                     .title = "Why skipped?",
                                     .content = "why.html",
                                     .parameters = {"test", "arch", "rocm", "backend", "cuda", "os",
                                                    "gpus", "memory", "labels", "type_param",
                                                    "value_param", "page"},
                                     .fill = fill});

}  // namespace
}  // namespace skipbook
