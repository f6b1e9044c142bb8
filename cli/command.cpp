#include "cli/command.h"

#include <fmt/chrono.h>

#include <cstdio>
#include <ctime>

#include "core/base/text.h"

namespace skipbook {

std::vector<CommandInfo>& registered_commands() {
  static std::vector<CommandInfo> commands;
  return commands;
}

void say(std::string_view text) { fmt::print(stderr, "skipbook: {}\n", text); }

void print_json_line(std::string_view json) { fmt::print("{}\n", valid_utf8(json)); }

std::string today() { return fmt::format("{:%F}", fmt::gmtime(std::time(nullptr))); }

}  // namespace skipbook
