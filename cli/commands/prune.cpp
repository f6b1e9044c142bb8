#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cstdio>

#include "cli/command.h"
#include "cli/review_flags.h"
#include "cli/setting_flags.h"
#include "client/audit/saved_audits.h"
#include "client/http/report_request.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"
#include "core/prune/plan.h"

namespace skipbook {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

std::string_view name_of(PrunedRule::Fate fate) {
  constexpr std::array<std::string_view, 3> names{"deleted", "narrowed", "left_alone"};
  return names.at(static_cast<int>(fate));
}

// Evidence is of one project. That of the runs that name none is no use if every rule names one.
std::string project_of(const RuleSet& rule_set) {
  const std::set<std::string> projects = projects_of(rule_set.rules);
  if (projects.empty() || projects.contains("")) return "";
  if (projects.size() == 1) return *projects.begin();
  throw InputError(fmt::format("the rules are of the projects {}; choose one with --project",
                               fmt::join(projects, ", ")));
}

Evidence fetch_evidence(const Settings& settings) {
  if (!is_url(settings.source)) {
    throw InputError("there is no evidence; give --audit FILE, or a server's URL as --source");
  }
  const ServerUrl server(settings.source);
  ServerUrl::Parameters parameters{{"evidence", "1"}};
  if (!settings.project.empty()) parameters.emplace_back("project", settings.project);
  return parse_evidence(
      [&](const TextSink& sink) { get_report(server, "/stale", parameters, settings, sink); },
      "the answer of " + server.shown());
}

json::object plan_json(const PrunePlan& plan) {
  json::array rules;
  for (const PrunedRule& rule : plan.rules) {
    rules.push_back(json::object{{"id", rule.id},
                                 {"source", rule.source.text()},
                                 {"change", name_of(rule.fate)},
                                 {"tests", rule.tests},
                                 {"notes", json::array(rule.notes.begin(), rule.notes.end())}});
  }
  return {{"rules", std::move(rules)},
          {"tests_back", plan.tests_back},
          {"assumptions", json::array(plan.assumptions.begin(), plan.assumptions.end())}};
}

void say_plan(const PrunePlan& plan) {
  for (const PrunedRule& rule : plan.rules) {
    const std::string place = printable(rule.source.text());
    say(rule.fate == PrunedRule::Fate::left_alone
            ? fmt::format("{}: left alone", place)
            : fmt::format("{}: {}, for {}", place, name_of(rule.fate),
                          counted(rule.tests, "healed test")));
    for (const std::string& note : rule.notes) say("  " + note);
  }
  for (const std::string& assumption : plan.assumptions) say("this assumes that " + assumption);
}

class PruneCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("manifests", manifests_, "A manifest folder or file").required();
    flags
        .add(
            "--audit", audits_,
            "What `audit --json` printed, or - for standard input; without it, the server is asked")
        .shown_as("FILE");
    settings_.declare_as(flags, "source", "The URL of the server that has the evidence");
    settings_.declare(flags, {"project", "token"});
    flags.add("--all-binaries", all_binaries_, "The audits cover every test binary of the project");
    flags.add("--all-devices", all_devices_,
              "The evidence covers every arch and version that the project runs on");
    flags.add("--write", write_, "Change the manifests");
    flags.add("--json", json_, "Print JSON, with the patch in it");
  }

  int run() override {
    const std::vector<ManifestFile> files = read_manifests(manifests_);
    Settings settings = settings_.read();
    if (audits_.empty() && is_url(settings.source) && settings.project.empty()) {
      settings.project = project_of(parse_manifests(files, folder()));
    }
    Evidence evidence =
        audits_.empty() ? fetch_evidence(settings) : read_audits(audits_, settings.project);
    evidence.all_binaries = evidence.all_binaries || all_binaries_;
    const PrunePlan plan = plan_prune(files, folder(), evidence, all_devices_);

    const std::string patch = patch_of(plan);
    if (write_) write(plan);
    if (json_) {
      json::object object = plan_json(plan);
      object["patch"] = patch;
      object["written"] = write_ && !plan.files.empty();
      fmt::print("{}\n", json::serialize(object));
    } else {
      fmt::print("{}", patch);
      std::fflush(stdout);
      say_plan(plan);
      say(summary(plan, evidence));
    }
    return plan.files.empty() || write_ ? exit_fine : exit_findings;
  }

 private:
  fs::path folder() const {
    return fs::is_directory(manifests_) ? fs::path(manifests_) : fs::path(manifests_).parent_path();
  }

  // Neither git nor patch follows a link or leaves its folder, so paths are the real ones, from
  // here if they are below here and else from the manifests' folder.
  std::string patch_of(const PrunePlan& plan) const {
    std::set<fs::path> seen;
    fs::path root = fs::canonical(".");
    const fs::path way = fs::relative(manifests_, root);
    if ((way.empty() || *way.begin() == "..") && !plan.files.empty()) {
      root = fs::canonical("." / folder());
      if (!write_) say("the patch applies in " + printable(root.string()));
    }
    std::string patch;
    for (const EditedFile& edited : plan.files) {
      const fs::path path = fs::relative(folder() / edited.file->name, root);
      if (!seen.insert(path).second) continue;
      patch += unified_diff(path.generic_string(), edited.file->content, edited.edits);
    }
    return patch;
  }

  void write(const PrunePlan& plan) const {
    for (const EditedFile& edited : plan.files) {
      const fs::path path = folder() / edited.file->name;
      if (read_file(path, max_manifest_bytes) != edited.file->content) {
        throw InputError(printable(path.string()) + " has just changed; nothing was written");
      }
    }
    for (const EditedFile& edited : plan.files) {
      replace_file(folder() / edited.file->name, apply_edits(edited.file->content, edited.edits));
    }
  }

  std::string summary(const PrunePlan& plan, const Evidence& evidence) const {
    if (evidence.observations.empty()) {
      return fmt::format(
          "nothing to prune: the server has no runs {}",
          evidence.project.empty() ? "without a project; see --project" : "of " + evidence.project);
    }
    if (plan.files.empty()) return "nothing to prune";
    return fmt::format("{} back; {} {}{}", counted(plan.tests_back, "test"),
                       write_ ? "wrote" : "the patch changes", counted(plan.files.size(), "file"),
                       write_ ? "" : ", and --write applies it");
  }

  std::string manifests_;
  std::vector<std::string> audits_;
  SettingFlags settings_;
  bool all_binaries_ = false;
  bool all_devices_ = false;
  bool write_ = false;
  bool json_ = false;
};

const Registration<PruneCommand> prune_registration({
    .name = "prune",
    .summary = "Delete or narrow the rules whose tests have healed",
    .example = "skipbook prune manifests --audit gfx1100.json gfx942.json\n"
               "skipbook prune manifests --source https://skips.example.org --project example "
               "--write\n\n"
               "It prints a patch, and exits 1 if there is one that it has not applied.",
});

}  // namespace
}  // namespace skipbook
