#include "core/match/explanation.h"

#include <algorithm>
#include <array>

#include "core/match/matcher.h"

namespace skipbook {
namespace {

void explain_keys(const Conditions& conditions, Subject& subject,
                  std::vector<KeyExplanation>& out) {
  for (const ConditionKey& key : condition_keys()) {
    auto wanted = key.values(conditions);
    if (wanted.empty()) continue;
    out.push_back(
        {key.name, std::move(wanted), key.actual(subject), key.holds(conditions, subject)});
  }
}

}  // namespace

std::vector<RuleExplanation> explain(std::span<const Rule> rules, std::string_view project,
                                     const Facts& facts, const TestView& test) {
  std::vector<RuleExplanation> explanations;
  Subject subject(facts, &test);
  for (const Rule& rule : rules) {
    const auto names_test = [&](const Glob& glob) { return glob.matches(test.name); };
    if (std::ranges::none_of(rule.when.test, names_test)) continue;
    const Truth for_project = truth_of(is_for_project(rule, project));
    RuleExplanation explanation{.rule = &rule, .truth = both(for_project, applies(rule, subject))};
    if (!rule.project.empty()) {
      explanation.keys.push_back({"project",
                                  {rule.project},
                                  std::string(project.empty() ? "none" : project),
                                  for_project});
    }
    explanation.keys.push_back({"backend",
                                {std::string(name_of(rule.backend))},
                                std::string(facts.backend ? name_of(*facts.backend) : ""),
                                has_backend(rule, facts)});
    explain_keys(rule.when, subject, explanation.keys);
    for (const Conditions& exemption : rule.unless) {
      explain_keys(exemption, subject, explanation.unless.emplace_back());
    }
    explanations.push_back(std::move(explanation));
  }
  std::ranges::sort(explanations, comes_before,
                    [](const RuleExplanation& each) { return Hit{each.rule, each.truth}; });
  return explanations;
}

std::string_view name_of(Truth truth) {
  constexpr std::array<std::string_view, 3> names{"no", "unknown", "yes"};
  return names.at(static_cast<std::size_t>(truth));
}

}  // namespace skipbook
