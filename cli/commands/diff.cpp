#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/review_flags.h"
#include "client/rules/sides.h"
#include "client/rules/snapshot_fit.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/review/diff_output.h"

namespace skipbook {
namespace {

// A snapshot lacks the rules that its query ruled out, which must not pass for a change.
void narrow(Scope& scope, const Query& query, const std::string& side) {
  check_snapshot_fits(query, scope.facts, quote(side));
  if (query.project && !scope.project.empty() && *query.project != scope.project) {
    throw InputError(fmt::format("{} is a snapshot for the project {}, not {}", quote(side),
                                 *query.project, scope.project));
  }
  scope.project = query.project.value_or(scope.project);
  const auto take = [&](auto fact) {
    if (!(scope.facts.*fact)) scope.facts.*fact = query.facts.*fact;
  };
  take(&Facts::backend);
  take(&Facts::arch);
  take(&Facts::os);
  take(&Facts::rocm);
  take(&Facts::cuda);
}

class DiffCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("old", before_, "A folder, a server, a snapshot, or a git REF or REF:path")
        .required();
    flags.add("new", after_, "Likewise; a bare REF takes the other side's folder").required();
    declare_tests(flags, tests_);
    flags
        .add("--max-new", max_new_, "Exit 1 if more tests than this are newly skipped or tolerated")
        .not_empty()
        .shown_as("N");
    declare_scope(flags, settings_);
    settings_.declare(flags, {"timeout", "cache-dir", "token"});
    flags.add("--format", format_, "How to print it").one_of({"text", "markdown", "json"});
    flags.add("--json", json_, "The same as --format json");
  }

  int run() override {
    const auto max_new = parse_count(max_new_);
    if (!max_new_.empty() && !max_new) {
      throw InputError(fmt::format("--max-new: {} is not a count, such as 0", quote(max_new_)));
    }
    if (max_new && tests_.empty()) throw InputError("--max-new counts tests, so it needs --tests");

    const Settings settings = settings_.read();
    Scope scope = scope_of(settings);
    const Sides sides = read_sides(before_, after_, settings);
    for (const std::string& note : sides.notes) say(note);
    narrow(scope, sides.before.query, before_);
    narrow(scope, sides.after.query, after_);

    auto projects = projects_of(sides.before.rule_set.rules);
    projects.merge(projects_of(sides.after.rule_set.rules));
    const auto given = load_given_tests(tests_, scope, projects);
    if (std::ranges::any_of(given, &GivenTests::is_partial)) {
      say("the tests are from a shard or a filtered run, so the change may reach more");
    }
    ProgressBar bar("Matching");
    const Diff diff = diff_rules(sides.before.rule_set.rules, sides.after.rule_set.rules, scope,
                                 given, bar.callback());
    bar.clear();
    if (json_ || format_ == "json") {
      print_json_line(boost::json::serialize(diff_json(diff)));
    } else {
      fmt::print("{}", format_ == "text" ? diff_text(diff) : diff_markdown(diff));
    }
    if (!max_new || diff.new_tests <= *max_new) return exit_fine;
    say(fmt::format("{} newly skipped or tolerated, and --max-new allows {}",
                    counted(diff.new_tests, "test"), *max_new));
    return exit_findings;
  }

 private:
  std::string before_;
  std::string after_;
  std::vector<std::string> tests_;
  std::string max_new_;
  SettingFlags settings_;
  std::string format_ = "text";
  bool json_ = false;
};

const Registration<DiffCommand> diff_registration({
    .name = "diff",
    .summary = "Show which rules a change edits, and which tests it skips and unskips",
    .example = "skipbook diff origin/main manifests --tests build/my_tests --max-new 50",
});

}  // namespace
}  // namespace skipbook
