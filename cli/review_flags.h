// What `check`, `diff` and `missing` take alike. They never look at this machine's device.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/setting_flags.h"
#include "core/review/scope.h"

namespace skipbook {

// `--project`, and a flag for each fact that can be stated.
void declare_scope(Flags& flags, SettingFlags& settings);
// Labels are unknown unless some are stated.
Scope scope_of(const Settings& settings);

void declare_tests(Flags& flags, std::vector<std::string>& paths);

// Their project, backend and OS are the scope's, or else what a report recorded. Throws InputError.
GivenTests load_given_tests(const std::string& path, const Scope& scope);

// For judging rules that name these `projects`. Also throws if they hold no test at all, since
// every answer would then be a false all-clear.
std::vector<GivenTests> load_given_tests(std::span<const std::string> paths, const Scope& scope,
                                         const std::set<std::string>& projects);

// The empty name stands for rules that hold for every project.
std::set<std::string> projects_of(std::span<const Rule> rules);

}  // namespace skipbook
