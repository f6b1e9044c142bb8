#include "cli/setting_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace skipbook {

void SettingFlags::declare(Flags& flags, std::initializer_list<std::string_view> only) {
  for (const Setting& setting : all_settings()) {
    if (only.size() > 0 && std::ranges::find(only, setting.name) == only.end()) continue;
    declare_as(flags, setting.name, setting.help);
  }
}

void SettingFlags::declare_as(Flags& flags, std::string_view name, std::string_view help) {
  const std::string flag = fmt::format("--{}", name);
  const std::string text = fmt::format("{} [{}]", help, Setting{.name = name}.variable());
  if (name == "required") {
    flags.add(flag, required_, text);
  } else {
    flags.add(flag, texts_[std::string(name)], text);
  }
}

SettingTexts SettingFlags::given() const {
  SettingTexts texts = texts_;
  if (required_) texts["required"] = "1";
  return texts;
}

Settings SettingFlags::read() const { return read_settings(given()); }

EnvironmentChanges SettingFlags::as_variables() const {
  SettingTexts texts = given();
  EnvironmentChanges variables;
  for (const Setting& setting : all_settings()) {
    const std::string& text = texts[std::string(setting.name)];
    if (!text.empty()) variables[setting.variable()] = text;
  }
  return variables;
}

Settings SettingFlags::read_with_source(const SettingTexts& built_in) const {
  Settings settings = read_settings(given(), built_in);
  if (settings.source.empty()) {
    throw InputError("no source of rules; give --source or set SKIPBOOK_SOURCE");
  }
  return settings;
}

}  // namespace skipbook
