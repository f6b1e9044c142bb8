#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "cli/command.h"
#include "cli/setting_flags.h"
#include "client/run/decider.h"
#include "core/base/text.h"
#include "core/match/explanation.h"

namespace skipbook {
namespace {

namespace json = boost::json;

void print_keys(const std::vector<KeyExplanation>& keys, std::string_view indent) {
  constexpr std::size_t most_shown = 6;
  for (const KeyExplanation& key : keys) {
    const auto shown = std::span(key.wanted).first(std::min(key.wanted.size(), most_shown));
    std::string wanted = printable(fmt::format("{}", fmt::join(shown, ", ")));
    if (shown.size() < key.wanted.size())
      wanted += fmt::format(" and {} more", key.wanted.size() - shown.size());
    const std::string actual = key.actual.empty() ? "unknown" : printable(key.actual);
    fmt::print("{}{:<8} {}: {}{}\n", indent, name_of(key.truth), key.key, wanted,
               key.key == "test" ? "" : fmt::format("  (here: {})", actual));
  }
}

json::array keys_json(const std::vector<KeyExplanation>& keys) {
  json::array array;
  for (const KeyExplanation& key : keys) {
    array.push_back(
        json::object{{"key", key.key},
                     {"wanted", json::array(key.wanted.begin(), key.wanted.end())},
                     {"actual", key.actual.empty() ? json::value() : json::value(key.actual)},
                     {"holds", name_of(key.truth)}});
  }
  return array;
}

class ExplainCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("name", name_, "The test's whole name, Suite.Name").required();
    flags.add("--type-param", type_param_, "Its type parameter, as GoogleTest prints it");
    flags.add("--value-param", value_param_, "Its value parameter, as GoogleTest prints it");
    settings_.declare(flags);
    flags.add("--json", json_, "Print JSON");
  }

  int run() override {
    Decider decider(settings_.read_with_source());
    const TestView test =
        has_params() ? TestView{name_, type_param_, value_param_} : test_named(name_);
    const auto rules = decider.decide(test);
    const Rule* deciding = rules.empty() ? nullptr : rules.front();
    for (const std::string& note : decider.finish()) say(note);
    const auto explanations =
        explain(decider.sourced().snapshot.rule_set.rules, decider.settings().project,
                decider.detector().device().facts, test);
    Subject subject(decider.detector().device().facts, &test);
    if (!explanations.empty()) subject.use_aliases(explanations.front().rule->dtype_aliases.get());
    const DtypeSet dtypes = subject.dtypes();
    json_ ? print_json(decider, deciding, dtypes, explanations)
          : print_text(decider, deciding, dtypes, explanations);
    return exit_fine;
  }

 private:
  bool has_params() const { return !type_param_.empty() || !value_param_.empty(); }

  std::string outcome(const Decider& decider, const Rule* deciding,
                      const std::vector<RuleExplanation>& explanations) const {
    const auto any_is = [&](Truth truth, bool lifted) {
      return std::ranges::any_of(explanations, [&](const RuleExplanation& each) {
        return each.truth == truth && decider.is_lifted(*each.rule) == lifted;
      });
    };
    if (deciding != nullptr) {
      return fmt::format("{} ({}): {}",
                         runs_test(deciding->action) ? "runs, and may fail" : "is skipped",
                         name_of(deciding->action), printable(deciding->reason));
    }
    if (decider.sourced().snapshot.rule_set.revision.empty()) {
      return "runs: there are no rules to go by, as " + decider.sourced().warning;
    }
    if (any_is(Truth::unknown, false)) {
      return fmt::format(
          "runs: a rule turns on something unknown{}",
          has_params() ? "" : "; if the test has a parameter, give --type-param or --value-param");
    }
    if (any_is(Truth::yes, true)) return "runs: SKIPBOOK_UNSKIP lifts its rule";
    return explanations.empty() ? "runs: no rule names it" : "runs: no rule applies";
  }

  void print_text(const Decider& decider, const Rule* deciding, DtypeSet dtypes,
                  const std::vector<RuleExplanation>& explanations) const {
    fmt::print("{} {}\ndtypes read: {}\n", printable(name_),
               outcome(decider, deciding, explanations), dtypes.empty() ? "none" : dtypes.text());
    for (const auto& [rule, truth, keys, unless] : explanations) {
      constexpr std::array results{"does not apply", "cannot be decided, so it does not apply",
                                   "applies"};
      fmt::print("\n{}: rule {} {}\n", printable(rule->source.text()), rule->id,
                 decider.is_lifted(*rule) ? "is lifted by SKIPBOOK_UNSKIP"
                                          : results.at(static_cast<std::size_t>(truth)));
      fmt::print("  {}: {}{}\n", name_of(rule->action), printable(rule->reason),
                 rule->issue.empty() ? "" : fmt::format(" ({})", rule->issue));
      print_keys(keys, "  ");
      for (const auto& exemption : unless) {
        fmt::print("  unless\n");
        print_keys(exemption, "    ");
      }
    }
  }

  void print_json(const Decider& decider, const Rule* deciding, DtypeSet dtypes,
                  const std::vector<RuleExplanation>& explanations) const {
    const std::string& revision = decider.sourced().snapshot.rule_set.revision;
    json::object out{
        {"name", name_},
        {"revision", revision.empty() ? json::value() : json::value(revision)},
        {"action", deciding != nullptr ? json::value(name_of(deciding->action)) : json::value()},
        {"dtypes", json::array()},
        {"rules", json::array()}};
    for (const Dtype dtype : dtypes.members())
      out["dtypes"].get_array().emplace_back(name_of(dtype));
    for (const auto& [rule, truth, keys, unless] : explanations) {
      json::array exemptions;
      for (const auto& exemption : unless) exemptions.push_back(keys_json(exemption));
      out["rules"].get_array().push_back(json::object{{"rule", json::parse(rule_json(*rule))},
                                                      {"applies", name_of(truth)},
                                                      {"lifted", decider.is_lifted(*rule)},
                                                      {"keys", keys_json(keys)},
                                                      {"unless", std::move(exemptions)}});
    }
    print_json_line(json::serialize(out));
  }

  std::string name_;
  std::string type_param_;
  std::string value_param_;
  SettingFlags settings_;
  bool json_ = false;
};

const Registration<ExplainCommand> explain_registration({
    .name = "explain",
    .summary = "Say why a test is or is not skipped here, key by key",
    .example = "skipbook explain Gemm/1.TransposedA --type-param bfloat16 --source manifests "
               "--project example --arch gfx1100",
});

}  // namespace
}  // namespace skipbook
