#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/review_flags.h"
#include "client/os/environment.h"
#include "core/manifest/load.h"
#include "core/review/check_output.h"

namespace skipbook {
namespace {

namespace fs = std::filesystem;

class CheckCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("dir", path_, "A manifest folder or file").required();
    declare_tests(flags, tests_);
    declare_scope(flags, settings_);
    flags.add("--format", format_, "github prints annotations").one_of({"text", "json", "github"});
    flags.add("--json", json_, "The same as --format json");
  }

  int run() override {
    if (json_) format_ = "json";
    const Scope scope = scope_of(settings_.read());
    const fs::path folder = shown_folder();
    RuleSet set;
    try {
      set = parse_manifests(read_manifests(path_), folder);
    } catch (const ManifestError& error) {
      print(problems_text, problems_json, problems_github, error.problems());
      return exit_findings;
    }
    const auto given = load_given_tests(tests_, scope, projects_of(set.rules));
    ProgressBar bar("Matching");
    const CheckResult result = check_rules(set.rules, scope, given, today(), bar.callback());
    bar.clear();
    print(check_text, check_json, check_github, result, set.revision, folder);
    return result.has_errors() ? exit_findings : exit_fine;
  }

 private:
  // GitHub finds an annotation's file from the root of the checkout, wherever the step runs.
  fs::path shown_folder() const {
    fs::path folder = fs::is_directory(path_) ? fs::path(path_) : fs::path(path_).parent_path();
    if (format_ != "github") return folder;
    return fs::proximate("." / folder, environment_variable("GITHUB_WORKSPACE").value_or("."));
  }

  void print(auto as_text, auto as_json, auto as_github, const auto&... what) const {
    if (format_ == "json") {
      print_json_line(boost::json::serialize(as_json(what...)));
    } else {
      fmt::print("{}", format_ == "text" ? as_text(what...) : as_github(what...));
    }
  }

  std::string path_;
  std::vector<std::string> tests_;
  SettingFlags settings_;
  std::string format_ = "text";
  bool json_ = false;
};

const Registration<CheckCommand> check_registration({
    .name = "check",
    .summary = "Validate manifests, and show what each rule hits",
    .example = "skipbook check manifests --tests build/my_tests --project example --backend hip\n\n"
               "It exits 1 for an invalid manifest, and for a rule that is dead or hidden.",
});

}  // namespace
}  // namespace skipbook
