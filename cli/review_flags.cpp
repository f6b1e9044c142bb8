#include "cli/review_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/progress.h"
#include "client/binary/load_tests.h"
#include "client/binary/program_file.h"
#include "client/http/server_url.h"
#include "client/os/system.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

// What the tests say of themselves comes first, since their types are those of their own build.
bool are_from_windows(const std::string& path, const RunRecord& run, const Scope& scope) {
  const std::string_view recorded = property(run.properties, "skipbook_os");
  if (!recorded.empty()) return recorded == name_of(Os::windows);
  if (scope.facts.os) return scope.facts.os == Os::windows;
  return current_os() == Os::windows && is_program(path);
}

}  // namespace

void declare_scope(Flags& flags, SettingFlags& settings) {
  settings.declare_as(flags, "project", "Which project the tests are of");
  settings.declare_as(flags, "labels", "The labels of their runs, separated by commas");
  settings.declare_as(flags, "backend", "Their backend: hip, cuda or cpu");
  settings.declare_as(flags, "arch", "The arch that they run on");
  settings.declare_as(flags, "os", "Their OS: linux, windows or wsl");
  settings.declare_as(flags, "rocm", "Their ROCm version");
  settings.declare_as(flags, "cuda", "Their CUDA version");
}

Scope scope_of(const Settings& settings) {
  Scope scope{.project = settings.project, .facts = settings.stated};
  if (scope.facts.labels && scope.facts.labels->empty()) scope.facts.labels.reset();
  return scope;
}

void declare_tests(Flags& flags, std::vector<std::string>& paths) {
  flags
      .add("--tests", paths,
           "A test binary, its listing, its report or a server's URL; may be repeated")
      .not_empty();
}

GivenTests load_given_tests(const std::string& path, const Scope& scope) {
  ProgressBar bar("Reading tests");
  Query whose{.facts = scope.facts};
  if (!scope.project.empty()) whose.project = scope.project;
  auto [tests, run] = load_tests(path, bar.callback(), whose);
  if (are_from_windows(path, run, scope)) tests.mark_as_from_windows();
  GivenTests given{std::move(tests), scope.project, scope.facts.backend, run.is_partial()};
  const std::string_view project = property(run.properties, "skipbook_project");
  const std::string_view backend = property(run.properties, "skipbook_backend");
  at_place(printable(path), [&] {
    if (given.project.empty() && !project.empty()) given.project = parse_project(project);
    if (!given.backend && !backend.empty()) given.backend = parse_backend(backend);
  });
  return given;
}

std::vector<GivenTests> load_given_tests(std::span<const std::string> paths, const Scope& scope,
                                         const std::set<std::string>& projects) {
  const bool names_project = projects.size() > projects.count("");
  std::vector<GivenTests> given;
  given.reserve(paths.size());
  for (const std::string& path : paths) {
    // Asked for no project, a server gives the tests of all, and a rule would hit another's.
    const bool needs_project = is_url(path) && scope.project.empty() && names_project;
    Scope whose = scope;
    if (needs_project && projects.size() == 1) whose.project = *projects.begin();
    given.push_back(load_given_tests(path, whose));
    if (needs_project && given.back().project.empty()) {
      throw InputError(fmt::format("the tests of {} are not of one project; give --project",
                                   ServerUrl(path).shown()));
    }
  }
  if (!given.empty() && std::ranges::all_of(given, &Inventory::empty, &GivenTests::tests)) {
    throw InputError(fmt::format("{} holds no tests", printable(paths.front())));
  }
  return given;
}

std::set<std::string> projects_of(std::span<const Rule> rules) {
  std::set<std::string> projects;
  for (const Rule& rule : rules) projects.insert(rule.project);
  return projects;
}

}  // namespace skipbook
