#include <fmt/core.h>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "cli/command.h"
#include "cli/setting_flags.h"
#include "client/device/detector.h"

namespace skipbook {
namespace {

namespace json = boost::json;

struct Row {
  std::string_view fact;
  json::value value;  // null if unknown
  std::string text = "unknown";
};

template <class T, class Show>
Row text_row(std::string_view fact, const std::optional<T>& value, Show show) {
  if (!value) return {fact, nullptr};
  const std::string text(show(*value));
  return {fact, json::value(text), text};
}

std::vector<Row> rows_of(const Facts& facts) {
  const auto name = [](auto value) { return name_of(value); };
  const auto text = [](const auto& value) { return value.text(); };
  Row arch = text_row("arch", facts.arch, text);
  if (facts.arch) arch.value = facts.arch->name;  // JSON has the features apart
  Row gpus = text_row("gpus", facts.gpus, [](auto count) { return std::to_string(count); });
  if (facts.gpus) gpus.value = *facts.gpus;
  Row memory = text_row("memory", facts.memory, [](auto bytes) {
    return fmt::format("{:.2f} GiB", static_cast<double>(bytes) / (1 << 30));
  });
  if (facts.memory) memory.value = *facts.memory;
  return {text_row("backend", facts.backend, name),
          arch,
          text_row("rocm", facts.rocm, text),
          text_row("cuda", facts.cuda, text),
          gpus,
          memory,
          text_row("os", facts.os, name)};
}

json::value features_of(const std::optional<Arch>& arch) {
  if (!arch) return nullptr;
  json::array features;
  for (const auto& [feature, on] : arch->features)
    features.emplace_back(feature + (on ? '+' : '-'));
  return features;
}

void print_json(const Device& device) {
  json::object answer;
  json::object origins;
  for (const Row& row : rows_of(device.facts)) {
    answer[row.fact] = row.value;
    if (row.fact == "arch") answer["features"] = features_of(device.facts.arch);
    origins[row.fact] = device.origins.at(std::string(row.fact));
  }
  answer["origins"] = origins;
  answer["notes"] = json::array(device.notes.begin(), device.notes.end());
  print_json_line(json::serialize(answer));
}

void print_text(const Device& device) {
  const auto rows = rows_of(device.facts);
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.text.size());
  for (const Row& row : rows) {
    fmt::print("{:8} {:{}}  {}\n", row.fact, row.text, width,
               device.origins.at(std::string(row.fact)));
  }
  for (const std::string& note : device.notes) fmt::print("note: {}\n", note);
}

class DeviceCommand : public Command {
 public:
  void declare(Flags& flags) override {
    settings_.declare(flags, {"backend", "arch", "os", "rocm", "cuda", "device"});
    flags.add("--json", json_, "Print JSON");
  }

  int run() override {
    const Settings settings = settings_.read();
    Detector detector({.stated = settings.stated, .index = settings.device});
    // The probe that finds the memory finds every other fact on its way.
    detector.learn("memory");
    (json_ ? print_json : print_text)(detector.device());
    return exit_fine;
  }

 private:
  SettingFlags settings_;
  bool json_ = false;
};

const Registration<DeviceCommand> registration({
    .name = "device",
    .summary = "Print the facts of this machine's device, and where each came from",
    .example = "skipbook device --json",
});

}  // namespace
}  // namespace skipbook
