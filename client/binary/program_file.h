// What can be told of a program from its file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/settings.h"

namespace skipbook {

// A compiled program or a script that may be run. Permissions alone do not tell, since every file
// on a Windows drive has them all.
bool is_program(const std::filesystem::path& path);

// Whether this is a compiled program with the plugin linked in.
bool has_plugin(const std::filesystem::path& path);

// What the build gave the plugin of the command's program, which may follow a launcher: a project,
// a backend, and a source or else the snapshot beside it. Nothing if several copies differ.
SettingTexts built_in_settings(const std::vector<std::string>& command);

}  // namespace skipbook
