// A command is one file in cli/commands that defines a Command and a Registration of it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/flags.h"

namespace skipbook {

enum ExitCode : std::uint8_t { exit_fine = 0, exit_findings = 1, exit_bad_input = 2 };

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Flags& flags) = 0;
  // Returns the exit code. An InputError that escapes is printed, and exits 2.
  virtual int run() = 0;
};

struct CommandInfo {
  const char* name;
  const char* summary;  // one line
  const char* example;  // one or more command lines
  bool hidden = false;  // for skipbook's own use
  std::unique_ptr<Command> (*make)() = nullptr;
};

std::vector<CommandInfo>& registered_commands();

template <class T>
struct Registration {
  explicit Registration(CommandInfo info) noexcept {
    info.make = []() -> std::unique_ptr<Command> { return std::make_unique<T>(); };
    registered_commands().push_back(info);
  }
};

// Writes `skipbook: text` as a line of stderr.
void say(std::string_view text);

// Writes JSON text as a line of stdout. A test's name or parameter need not be UTF-8, as JSON must.
void print_json_line(std::string_view json);

// YYYY-MM-DD, in UTC.
std::string today();

}  // namespace skipbook
