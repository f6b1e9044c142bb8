#include <fmt/format.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <iostream>
#include <map>
#include <utility>

#include "cli/command.h"
#include "cli/setting_flags.h"
#include "client/run/decider.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

[[noreturn]] void refuse_line(std::size_t number, std::string_view cause) {
  throw InputError(fmt::format("standard input, line {}: {}", number, cause));
}

TestView parse_test_line(std::string_view line, std::size_t number) {
  if (number == 1) line = without_byte_order_mark(line);
  if (line.find('\0') != std::string_view::npos) refuse_line(number, "not UTF-8 text");
  const auto take_field = [&] {
    const std::string_view field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
    return field;
  };
  const std::string_view name = trim(take_field());
  const ListedParam type(take_field());
  const ListedParam value(line);  // it may hold tabs of its own
  return {name, type.text, value.text, type.is_cut || value.is_cut};
}

// As `--gtest_list_tests` prints a suite, above its indented tests.
bool is_suite_line(std::string_view name) {
  return name.ends_with('.') || name.find(".  # TypeParam") != std::string_view::npos;
}

// The strongest of the rules that hits the test whatever its parameter is. Asking this only of
// those that hit it with none saves trying every `param` rule.
const Rule* first_sure_rule(std::span<const Rule* const> rules, const Facts& facts,
                            std::string_view name) {
  const TestView test = test_named(name);
  if (!test.param_cut) return rules.front();
  Subject subject(facts, &test);
  const auto found = std::ranges::find_if(
      rules, [&](const Rule* rule) { return applies(*rule, subject) == Truth::yes; });
  return found == rules.end() ? nullptr : *found;
}

class MatchCommand : public Command {
 public:
  void declare(Flags& flags) override {
    settings_.declare(flags);
    flags.add("--json", json_, "Print JSON");
  }

  int run() override {
    Decider decider(settings_.read_with_source());
    std::ios::sync_with_stdio(false);
    std::string out;  // held back, since an unknown fact may yet stop a required run
    std::string line;
    std::size_t in_doubt = 0;
    bool follows_suite = false;
    for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
      const TestView test = parse_test_line(line, number);
      if (test.name.empty()) continue;
      // No test of a listing would match, which would read as an all-clear.
      if (std::exchange(follows_suite, is_suite_line(test.name)) && line.starts_with("  ")) {
        refuse_line(number,
                    "this is the output of --gtest_list_tests; give whole names, one a line, "
                    "or give the listing to `skipbook check --tests`");
      }
      const auto rules = decider.decide(test);
      if (rules.empty()) continue;
      const bool is_name_alone = line.find('\t') == std::string::npos;
      const Rule* rule = is_name_alone
                             ? first_sure_rule(rules, decider.detector().device().facts, test.name)
                             : rules.front();
      if (rule != rules.front()) ++in_doubt;
      if (rule != nullptr) add(out, test.name, *rule);
    }
    for (const std::string& note : decider.finish()) say(note);
    if (in_doubt > 0) {
      say(
          fmt::format("note: a rule that might hit {} is left out, as it turns on a parameter that "
                      "was not given",
                      counted(in_doubt, "test")));
    }
    if (json_) {
      fmt::print("{{\"revision\":\"{}\",\"tests\":[{}\n]}}\n",
                 decider.sourced().snapshot.rule_set.revision, out);
    } else {
      fmt::print("{}", out);
    }
    return exit_fine;
  }

 private:
  void add(std::string& out, std::string_view name, const Rule& rule) {
    auto [entry, is_new] = rule_texts_.try_emplace(&rule);
    std::string& text = entry->second;
    if (json_) {
      if (is_new) text = rule_members(rule);
      out += fmt::format("{}\n{{\"name\":{},{}", out.empty() ? "" : ",",
                         valid_utf8(boost::json::serialize(name)), text);
    } else {
      if (is_new)
        text =
            fmt::format("\t{}\t{}\t{}\n", name_of(rule.action), printable(rule.reason), rule.issue);
      out.append(printable(name)).append(text);
    }
  }

  // The rest of a test's object.
  static std::string rule_members(const Rule& rule) {
    const boost::json::object object{{"action", name_of(rule.action)},
                                     {"reason", rule.reason},
                                     {"issue", rule.issue},
                                     {"id", rule.id},
                                     {"source", rule.source.text()}};
    return boost::json::serialize(object).substr(1);
  }

  SettingFlags settings_;
  bool json_ = false;
  std::map<const Rule*, std::string> rule_texts_;
};

const Registration<MatchCommand> match_registration({
    .name = "match",
    .summary = "Print the rule that hits each test named on standard input",
    .example =
        "echo 'Odd/Fft.RoundTrip/7' | skipbook match --source manifests --project example --arch "
        "gfx1100\n\n"
        "A line is name[TAB type_param[TAB value_param]]. The output is name, action, reason and "
        "issue.",
});

}  // namespace
}  // namespace skipbook
