// Which tests each binary has on each device, and what last became of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/upload/run_header.h"
#include "server/store/database.h"
#include "server/store/packed_marks.h"
#include "server/unix_time.h"

namespace skipbook {

struct StoredInventory {
  std::string binary;  // empty for all those that were not named
  UnixMilliseconds last_run = 0;
  std::optional<UnixMilliseconds> last_complete_run;
  PackedMarks marks;
};

struct StoredDevice {
  std::int64_t id = 0;
  Facts facts;
  std::vector<StoredInventory> inventories;
  // Whether these are all of the project's binaries, each with all of its tests.
  bool has_every_test = false;
};

// Takes a run of the main branch into its binary's inventory. Which tests that then has does not
// depend on the order in which runs arrive.
void update_inventory(Transaction& transaction, std::int64_t device, const RunHeader& run,
                      const Marks& marks);

// Those that have an inventory.
std::vector<StoredDevice> load_devices(Transaction& transaction, std::string_view project);
SelectionKeys listed_selections(Transaction& transaction, std::int64_t device,
                                std::string_view binary, UnixMilliseconds since);
std::vector<std::string> list_projects(Transaction& transaction);

}  // namespace skipbook
