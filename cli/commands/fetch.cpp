#include <fmt/format.h>

#include "cli/command.h"
#include "cli/setting_flags.h"
#include "client/rules/snapshot_fit.h"
#include "client/rules/source.h"
#include "core/base/text.h"
#include "core/manifest/load.h"

namespace skipbook {
namespace {

class FetchCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("-o,--output", output_, "Where to save it; - is standard output").shown_as("FILE");
    settings_.declare(flags, {"source", "project", "backend", "arch", "os", "rocm", "cuda",
                              "revision", "required", "timeout", "cache-dir", "token"});
    flags.add("--whole", whole_,
              "Save every current rule, whatever project, device or revision is set");
    flags.add("--quiet", quiet_, "Print nothing on success");
  }

  int run() override {
    if (is_manifest_name(std::filesystem::path(output_).filename())) {
      throw InputError(fmt::format("{} would be read as a manifest; end a snapshot's name in .json",
                                   printable(output_)));
    }
    Settings settings = settings_.read_with_source();
    if (whole_) {
      settings.stated = {};
      settings.project.clear();
      settings.revision.clear();
    }
    // A snapshot counts as current wherever it is used, so an old copy must not become one.
    settings.required = true;
    const SourcedRules rules = get_rules(settings);
    check_snapshot_fits(rules.snapshot.query, settings.stated, rules.origin);

    Query query = rules.snapshot.query;
    if (!settings.project.empty()) query.project = settings.project;
    for (const auto& [name, value] : Query{.facts = settings.stated}.stated()) {
      const auto had = query.stated();
      if (std::ranges::count(had, name, [](auto& pair) { return pair.first; }) == 0)
        query.set(name, value);
    }
    const std::string text = snapshot_json(rules.snapshot.rule_set, query);
    output_ == "-" ? fmt::print("{}", text) : replace_file(output_, text);
    if (!quiet_ && output_ != "-") {
      const auto count = std::ranges::count_if(
          rules.snapshot.rule_set.rules, [&](const Rule& rule) { return query.admits(rule); });
      say(fmt::format("saved {} of revision {} to {}", counted(count, "rule"),
                      rules.snapshot.rule_set.revision, printable(output_)));
    }
    return exit_fine;
  }

 private:
  std::string output_ = "-";
  SettingFlags settings_;
  bool whole_ = false;
  bool quiet_ = false;
};

const Registration<FetchCommand> fetch_registration({
    .name = "fetch",
    .summary = "Save the current rules as a snapshot",
    .example = "skipbook fetch --source manifests --project example -o skips.json",
});

}  // namespace
}  // namespace skipbook
