#include "server/store/inventories.h"

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "server/embedded.h"

namespace skipbook {
namespace {

namespace json = boost::json;
using Time = std::optional<UnixMilliseconds>;

StoredInventory find_inventory(Transaction& transaction, std::int64_t device,
                               const std::string& binary) {
  const auto row = transaction.first<UnixMilliseconds, Time, std::int64_t, std::string>(
      embedded::find_inventory_sql, device, binary);
  if (!row) return {.binary = binary};
  const auto& [last_run, last_complete_run, first, marks] = *row;
  return {binary, last_run, last_complete_run, PackedMarks(first, Blob{marks})};
}

Marks tests_since(Transaction& transaction, std::int64_t device, const RunHeader& run) {
  Marks tests;
  for (const auto& [first, marks] : transaction.rows<std::int64_t, Blob>(
           embedded::list_marks_since_sql, device, run.binary, run.started)) {
    tests.fill_from(PackedMarks(first, marks));
  }
  return tests;
}

void count_day(Transaction& transaction, std::int64_t device, const RunHeader& run,
               const Marks& marks) {
  transaction.execute(embedded::set_daily_counts_sql, device, run.started / day_ms, run.binary,
                      marks.tests(), marks.count(Mark::skipped_by_rule),
                      marks.count(Mark::disabled) + marks.count(Mark::skipped_itself));
}

void take_all_binaries(Transaction& transaction, std::int64_t device, const RunHeader& run) {
  const std::string list =
      json::serialize(json::array(run.all_binaries.begin(), run.all_binaries.end()));
  if (transaction.execute(embedded::set_all_binaries_sql, device, list, run.started) > 0) {
    transaction.execute(embedded::drop_other_inventories_sql, device, list, run.started);
  }
}

bool has_every_test(const std::vector<StoredInventory>& inventories, std::string_view binaries) {
  const auto is_stored = [&](const json::value& binary) {
    return std::ranges::binary_search(inventories, std::string(binary.as_string()), {},
                                      &StoredInventory::binary);
  };
  // An unnamed binary is one of those stated, and only adds tests.
  const auto is_complete = [](const StoredInventory& inventory) {
    return inventory.last_complete_run || inventory.binary.empty();
  };
  const json::value stated = json::parse(binaries);
  return std::ranges::all_of(stated.as_array(), is_stored) &&
         std::ranges::all_of(inventories, is_complete);
}

}  // namespace

void update_inventory(Transaction& transaction, std::int64_t device, const RunHeader& run,
                      const Marks& marks) {
  StoredInventory inventory = find_inventory(transaction, device, run.binary);
  // By the day, since the shards of one night start and arrive in any order.
  const bool is_latest = run.started / day_ms >= inventory.last_run / day_ms;
  const bool is_report = run.kind == RunKind::report;

  // An audit lifts the rules, so its outcomes do not say what an ordinary run skips.
  const Marks news = run.kind == RunKind::audit ? Marks().for_tests_of(marks) : marks;
  const Marks old = inventory.marks.unpacked();
  Marks merged = is_latest ? news : old;
  merged.fill_from(is_latest ? old : news);
  if (run.started < inventory.last_complete_run) {
    merged = merged.for_tests_of(old);
  } else if (run.complete && !run.binary.empty()) {
    merged = merged.for_tests_of(tests_since(transaction, device, run));
    inventory.last_complete_run = run.started;
  }
  const PackedMarks packed(merged);
  transaction.execute(embedded::set_inventory_sql, device, run.binary,
                      std::max(inventory.last_run, run.started), inventory.last_complete_run,
                      packed.first(), Blob{packed.stored()});
  if (is_report && (is_latest || run.complete)) {
    count_day(transaction, device, run, is_latest ? merged : marks);
  }
  for (const std::string& key : run.listed) {
    transaction.execute(embedded::add_listed_selection_sql, device, run.binary, key, run.started);
  }
  if (!run.all_binaries.empty()) take_all_binaries(transaction, device, run);
}

std::vector<StoredDevice> load_devices(Transaction& transaction, std::string_view project) {
  std::vector<StoredDevice> devices;
  for (const auto& [id, facts, all_binaries] :
       transaction.rows<std::int64_t, std::string_view, std::optional<std::string_view>>(
           embedded::list_devices_sql, project)) {
    StoredDevice device{.id = id, .facts = parse_facts_text(facts)};
    for (const auto& [binary, last_run, last_complete_run, first, marks] :
         transaction.rows<std::string, UnixMilliseconds, Time, std::int64_t, Blob>(
             embedded::list_inventories_sql, id)) {
      device.inventories.push_back(
          {binary, last_run, last_complete_run, PackedMarks(first, marks)});
    }
    device.has_every_test = all_binaries && has_every_test(device.inventories, *all_binaries);
    devices.push_back(std::move(device));
  }
  return devices;
}

SelectionKeys listed_selections(Transaction& transaction, std::int64_t device,
                                std::string_view binary, UnixMilliseconds since) {
  SelectionKeys keys;
  for (const auto& [key] : transaction.rows<std::string_view>(embedded::list_listed_selections_sql,
                                                              device, binary, since)) {
    keys.emplace(key);
  }
  return keys;
}

std::vector<std::string> list_projects(Transaction& transaction) {
  std::vector<std::string> projects;
  for (const auto& [project] : transaction.rows<std::string>(embedded::list_projects_sql)) {
    projects.push_back(project);
  }
  return projects;
}

}  // namespace skipbook
