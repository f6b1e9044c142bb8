#include "server/evidence/builds.h"

#include <algorithm>

namespace skipbook {
namespace {

// What the devices in use have, for one build.
struct InUse {
  Marks tests;
  std::set<std::string> complete_binaries;
  bool has_every_test = false;
};

std::map<std::string, InUse> in_use(const std::vector<StoredDevice>& devices,
                                    UnixMilliseconds oldest) {
  std::map<std::string, InUse> builds;
  for (const StoredDevice& device : devices) {
    InUse& build = builds[build_name(device.facts)];
    bool all_in_use = true;
    for (const StoredInventory& inventory : device.inventories) {
      if (inventory.last_run >= oldest) build.tests.fill_from(inventory.marks);
      if (inventory.last_complete_run >= oldest) {
        build.complete_binaries.insert(inventory.binary);
      } else if (!inventory.binary.empty()) {
        all_in_use = false;
      }
    }
    build.has_every_test = build.has_every_test || (device.has_every_test && all_in_use);
  }
  return builds;
}

}  // namespace

void Build::add(const Build& other) {
  tests.fill_from(other.tests);
  binaries.insert(other.binaries.begin(), other.binaries.end());
  complete_binaries.insert(other.complete_binaries.begin(), other.complete_binaries.end());
}

std::string build_name(const Facts& facts) {
  return facts.arch ? facts.arch->name : std::string(name_of(facts.backend.value_or(Backend::hip)));
}

void drop_deleted_tests(std::vector<StoredDevice>& devices, UnixMilliseconds oldest) {
  const auto is_retired = [&](const StoredInventory& each) { return each.last_run < oldest; };
  const auto has_retired = [&](auto& each) {
    return std::ranges::any_of(each.inventories, is_retired);
  };
  if (std::ranges::none_of(devices, has_retired)) return;
  const std::map<std::string, InUse> builds = in_use(devices, oldest);
  for (StoredDevice& device : devices) {
    const InUse& build = builds.at(build_name(device.facts));
    for (StoredInventory& inventory : device.inventories) {
      if (!is_retired(inventory)) continue;
      Marks marks = inventory.marks.unpacked();
      if (build.has_every_test || build.complete_binaries.contains(inventory.binary)) {
        marks = marks.without(marks.without(build.tests));
      }
      inventory.marks = PackedMarks(inventory.binary.empty() ? marks.without(build.tests) : marks);
    }
    std::erase_if(device.inventories, [&](const StoredInventory& inventory) {
      return is_retired(inventory) && inventory.marks.empty();
    });
  }
}

std::map<std::string, Build> builds_of(const std::vector<StoredDevice>& devices,
                                       UnixMilliseconds oldest) {
  std::vector<std::pair<const StoredInventory*, const Facts*>> newest_first;
  for (const StoredDevice& device : devices) {
    for (const auto& inventory : device.inventories)
      newest_first.emplace_back(&inventory, &device.facts);
  }
  std::ranges::stable_sort(newest_first, std::greater(),
                           [](const auto& entry) { return entry.first->last_run; });

  std::map<std::string, Build> builds;
  for (const auto& [inventory, facts] : newest_first) {
    const std::string name = build_name(*facts);
    Build& build = builds[name];
    build.facts.backend = facts->backend;
    if (facts->arch) build.facts.arch = Arch{.name = facts->arch->name};
    build.tests.fill_from(inventory->marks);
    const std::string_view binary = binary_stem(inventory->binary);
    if (!binary.empty()) build.binaries.emplace(binary);
    if (inventory->last_complete_run) build.complete_binaries.emplace(binary);
    build.last_run = std::max(build.last_run, inventory->last_run);
  }
  const auto is_retired = [&](const auto& entry) { return entry.second.last_run < oldest; };
  if (!std::ranges::all_of(builds, is_retired)) std::erase_if(builds, is_retired);
  return builds;
}

}  // namespace skipbook
