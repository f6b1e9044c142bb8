#pragma once

#include <initializer_list>
#include <string_view>

#include "cli/flags.h"
#include "client/os/process.h"
#include "client/settings.h"

namespace skipbook {

// Gives a command a flag for each setting of a run.
class SettingFlags {
 public:
  // Declares the settings named, or all of them.
  void declare(Flags& flags, std::initializer_list<std::string_view> only = {});
  // Declares one, with the help that fits this command.
  void declare_as(Flags& flags, std::string_view name, std::string_view help);

  // The flags over the variables. Throws InputError.
  Settings read() const;
  // Likewise, for a command that makes no sense without a source.
  Settings read_with_source(const SettingTexts& built_in = {}) const;

  // The flags that were given, as variables for a child.
  EnvironmentChanges as_variables() const;

 private:
  SettingTexts given() const;

  SettingTexts texts_;
  bool required_ = false;
};

}  // namespace skipbook
