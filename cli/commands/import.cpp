#include "core/import/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/command.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

class ImportCommand : public Command {
 public:
  void declare(Flags& flags) override {
    std::vector<std::string> formats;
    for (const ImportFormat& format : import_formats()) formats.emplace_back(format.name);
    flags.add("file", file_, "The list to import; - reads standard input").required();
    flags.add("--format", format_, "What kind of list it is").one_of(formats).required();
    flags.add("--arch", archs_, "Skip only on these archs, separated by commas");
    flags.add("--labels", labels_, "Skip only in runs with one of these labels; a+b wants both");
    flags.add("--project", project_, "The manifest's project").not_empty();
    flags.add("--backend", backend_, "The manifest's backend");
    flags.add("--issue", issue_, "The issue of rules whose source names none");
    flags.add("--reason", reason_, "The reason of rules whose source gives none");
  }

  int run() override {
    const ImportOptions options = read_options();
    const std::string content =
        is_piped() ? read_standard_input(max_import_bytes) : read_file(file_, max_import_bytes);
    SourceText source(is_piped() ? "<stdin>" : file_, content);
    const ImportFormat& format = *std::ranges::find(import_formats(), format_, &ImportFormat::name);
    const Imported imported = import_list(format, source, options);

    fmt::print("{}", imported.manifest);
    for (const ImportNote& note : imported.notes) {
      say(fmt::format("{}:{}: {}", printable(source.name()), note.line, note.message));
    }
    const auto omissions = std::ranges::count_if(imported.notes, &ImportNote::is_omission);
    say(fmt::format("imported {} as {}{}", counted(imported.patterns, "pattern"),
                    counted(imported.rules, "rule"),
                    omissions > 0 ? fmt::format("; {} left out", omissions) : ""));
    return omissions > 0 ? exit_findings : exit_fine;
  }

 private:
  bool is_piped() const { return file_ == "-"; }

  ImportOptions read_options() const {
    ImportOptions options{.backend = parse_backend(backend_),
                          .project = project_.empty() ? "" : parse_project(project_),
                          .reason = printable(trim(reason_)),
                          .issue = parse_issue(issue_)};
    if (options.reason.empty()) {
      const std::string name = std::filesystem::path(file_).filename().string();
      options.reason = "Imported from " + (is_piped() ? "a " + format_ + " list" : printable(name));
    }
    Conditions limit;
    const auto add = [&](std::string_view key, const std::vector<std::string>& lists) {
      for (const std::string& list : lists) {
        for (const auto value : split(list, ',')) find_condition_key(key)->add(limit, value);
      }
    };
    add("arch", archs_);
    add("labels", labels_);
    for (const ArchPattern& arch : limit.arch) {
      if (arch.backend() == options.backend) continue;
      throw InputError(
          fmt::format("--arch {} needs --backend {}", arch.text(), name_of(arch.backend())));
    }
    options.limit = {.arch = limit.arch, .labels = limit.labels};
    return options;
  }

  std::string file_;
  std::string format_;
  std::vector<std::string> archs_;
  std::vector<std::string> labels_;
  std::string project_;
  std::string backend_ = "hip";
  std::string issue_{untracked_issue};
  std::string reason_;
};

const Registration<ImportCommand> registration({
    .name = "import",
    .summary = "Write a manifest from another tool's skip list",
    .example = "skipbook import --format test-categories --project miopen test_categories.yaml\n"
               "echo \"$GTEST_FILTER\" | skipbook import --format filter --arch gfx1100 -",
});

}  // namespace
}  // namespace skipbook
