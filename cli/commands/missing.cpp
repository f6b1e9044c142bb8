#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "cli/command.h"
#include "cli/review_flags.h"
#include "client/rules/snapshot_fit.h"
#include "client/rules/source.h"
#include "core/match/matcher.h"
#include "core/review/missing_output.h"

namespace skipbook {
namespace {

class MissingCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags
        .add("a", a_,
             "The tests to expect: a test binary, its listing, its report or a server's URL")
        .required();
    flags.add("b", b_, "Likewise, the tests of the build that should have them too").required();
    settings_.declare(flags, {"source", "revision", "required", "timeout", "cache-dir", "token"});
    declare_scope(flags, settings_);
    flags.add("--json", json_, "Print JSON");
  }

  int run() override {
    Settings settings = settings_.read();
    Scope scope{.project = settings.project, .facts = settings.stated};
    Scope of_a = scope;
    of_a.facts.os.reset();  // A may well be another system's build
    const auto a = load_given_tests({&a_, 1}, of_a, {});
    const GivenTests b = load_given_tests(b_, scope);
    scope.facts.backend = b.backend;
    if (a.front().is_partial) say("A is from a shard or a filtered run, so more may be missing");
    if (b.is_partial) say("B is from a shard or a filtered run, so its build may lack fewer");

    settings.project = b.project;
    const SourcedRules sourced = get_rules(settings);
    check_snapshot_fits(sourced.snapshot.query, scope.facts, sourced.origin);
    if (!settings.source.empty() && !sourced.warning.empty()) say(sourced.warning);
    const auto& all_rules = sourced.snapshot.rule_set.rules;
    const auto rules = rules_for_project(all_rules, b.project);

    const auto difference = compare_inventories(a.front().tests, b.tests, rules, scope.facts);
    json_ ? print_json_line(boost::json::serialize(missing_json(difference)))
          : fmt::print("{}", missing_text(difference));
    if (difference.missing.empty()) return exit_fine;
    if (b.project.empty() && rules.size() < all_rules.size()) {
      say("rules that name a project excuse nothing without --project");
    }
    return exit_findings;
  }

 private:
  std::string a_;
  std::string b_;
  SettingFlags settings_;
  bool json_ = false;
};

const Registration<MissingCommand> missing_registration({
    .name = "missing",
    .summary = "Show which tests of build A are absent from build B",
    .example = "skipbook missing cuda/tests hip/tests --source manifests --project example "
               "--backend hip\n\n"
               "The facts describe B. An `unsupported` rule that holds for B excuses a test.",
});

}  // namespace
}  // namespace skipbook
