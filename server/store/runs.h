// The uploaded runs that are young enough to count.
#pragma once

#include <string>
#include <vector>

#include "core/upload/run_header.h"
#include "server/store/packed_marks.h"
#include "server/store/tests.h"

namespace skipbook {

// All that is held of an upload while it is stored: nine bytes for each test.
struct Upload {
  RunHeader header;
  std::vector<std::uint64_t> keys;
  std::vector<Mark> marks;
};

// Returns false, and changes nothing, if the run is stored already. Of a run that is not of the
// main branch only the header is kept. `source` gives the upload's tests again.
bool store_run(Transaction& transaction, const Upload& upload, bool is_of_main_branch,
               const TestLineSource& source);

// By the time that a run started, whenever it arrived, so a pass never outlives a later failure.
void drop_runs_before(Transaction& transaction, UnixMilliseconds time);

struct StoredRun {
  std::string binary;
  UnixMilliseconds started = 0;
  std::int64_t marks = 0;  // for load_marks
};

// A device's reports and audits of the main branch, oldest first.
std::vector<StoredRun> list_runs(Transaction& transaction, std::int64_t device,
                                 UnixMilliseconds since);
// Changes whenever the project's runs that count do.
std::string runs_stamp(Transaction& transaction, std::string_view project, UnixMilliseconds since);
PackedMarks load_marks(Transaction& transaction, std::int64_t id);

}  // namespace skipbook
