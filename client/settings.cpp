#include "client/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "client/os/environment.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/rules/rule_set.h"

namespace skipbook {
namespace {

std::vector<std::string> parse_list(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ',')) {
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

int parse_device(std::string_view text) {
  const auto index = parse_count(text);
  if (!index || *index > 4095) {
    throw InputError(fmt::format("{} is not a device's index, such as 0", quote(text)));
  }
  return static_cast<int>(*index);
}

bool parse_switch(std::string_view text) {
  constexpr std::array<std::string_view, 8> words{"0",  "1",   "false", "true",
                                                  "no", "yes", "off",   "on"};
  return parse_choice("value", text, words) % 2 == 1;
}

std::chrono::milliseconds parse_timeout(std::string_view text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  const bool in_range = seconds >= 0.001 && seconds <= 3600;
  if (error != std::errc{} || end != text.data() + text.size() || !in_range) {
    throw InputError(fmt::format("{} is not a number of seconds from 0.001 to 3600", quote(text)));
  }
  return std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 1000));
}

using Text = std::string_view;
constexpr auto setting_table = std::to_array<Setting>({
    {"source", "A server's URL, a manifest folder or file, a snapshot, or 'none'",
     [](Settings& s, Text text) { s.source = text; }},
    {"project", "Which project this is",
     [](Settings& s, Text text) { s.project = parse_project(text); }},
    {"labels", "The run's labels, separated by commas",
     [](Settings& s, Text text) { s.stated.labels = parse_labels(text); }},
    {"backend", "hip, cuda or cpu, instead of detecting it",
     [](Settings& s, Text text) { s.stated.backend = parse_backend(text); }},
    {"arch", "The device's arch, instead of detecting it",
     [](Settings& s, Text text) { s.stated.arch = Arch::parse(text); }},
    {"os", "linux, windows or wsl, instead of this system",
     [](Settings& s, Text text) { s.stated.os = parse_os(text); }},
    {"rocm", "The ROCm version, instead of detecting it",
     [](Settings& s, Text text) { s.stated.rocm = Version::parse(text); }},
    {"cuda", "The CUDA version, instead of detecting it",
     [](Settings& s, Text text) { s.stated.cuda = Version::parse(text); }},
    {"device", "The index of the device that the tests use",
     [](Settings& s, Text text) { s.device = parse_device(text); }},
    {"revision", "Use exactly this revision",
     [](Settings& s, Text text) { s.revision = parse_revision(text); }},
    {"unskip", "Rule ids or issues to ignore, separated by commas",
     [](Settings& s, Text text) { s.unskip = parse_list(text); }},
    {"required", "Stop unless the rules are current and every needed fact is known",
     [](Settings& s, Text text) { s.required = parse_switch(text); }},
    {"timeout", "Seconds for the whole fetch (default 3)",
     [](Settings& s, Text text) { s.timeout = parse_timeout(text); }},
    {"cache-dir", "Where fetched rules are kept",
     [](Settings& s, Text text) { s.cache_dir = text; }},
    {"token", "A bearer token; other users can see a flag, so prefer the variable",
     [](Settings& s, Text text) { s.token = parse_token(text); }},
});

std::string_view text_in(const SettingTexts& texts, std::string_view name) {
  const auto found = texts.find(name);
  return found == texts.end() ? std::string_view{} : trim(found->second);
}

}  // namespace

// The message leaves the token out, and a line break could not be sent in a header.
std::string parse_token(std::string_view text) {
  if (!std::ranges::all_of(text, [](char c) { return c > ' ' && c < 0x7f; })) {
    throw InputError("a token is printable ASCII without spaces");
  }
  return std::string(text);
}

std::string Setting::variable() const {
  std::string variable = "SKIPBOOK_";
  for (const char c : name) variable += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
  return variable;
}

std::span<const Setting> all_settings() { return setting_table; }

Settings read_settings(const SettingTexts& flags, const SettingTexts& built_in) {
  Settings settings;
  settings.stated.labels.emplace();
  for (const Setting& setting : setting_table) {
    const std::string variable = environment_variable(setting.variable()).value_or("");
    const std::array<std::pair<std::string, std::string_view>, 3> layers{{
        {fmt::format("--{}", setting.name), text_in(flags, setting.name)},
        {setting.variable(), trim(variable)},
        {fmt::format("the built-in {}", setting.name), text_in(built_in, setting.name)},
    }};
    const auto* layer = std::ranges::find_if(layers, [](auto& l) { return !l.second.empty(); });
    if (layer == layers.end()) continue;
    at_place(layer->first, [&] { setting.parse(settings, layer->second); });
  }
  if (auto& stated = settings.stated; stated.arch) {
    if (stated.backend.value_or(backend_of(*stated.arch)) != backend_of(*stated.arch)) {
      throw InputError(fmt::format("the stated arch {} does not belong to the stated backend {}",
                                   stated.arch->text(), name_of(*stated.backend)));
    }
    stated.backend = backend_of(*stated.arch);
  }
  return settings;
}

}  // namespace skipbook
