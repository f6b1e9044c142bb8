#include "server/store/runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/hash.h"
#include "server/embedded.h"
#include "server/store/inventories.h"

namespace skipbook {
namespace {

// It leaves out what may differ when the same report is sent again from elsewhere, but lets a run
// count that was first sent with no branch.
std::string digest_of(const RunHeader& run, bool is_of_main_branch) {
  Facts device{.backend = run.facts.backend, .rocm = run.facts.rocm, .cuda = run.facts.cuda};
  if (run.facts.arch) device.arch = Arch{.name = run.facts.arch->name};
  return hash_hex(
      fmt::format("{} {} {} {}", is_of_main_branch, run.project, facts_text(device), run.id));
}

std::int64_t device_id(Transaction& transaction, const RunHeader& run) {
  const std::string facts = facts_text(run.facts);
  transaction.execute(embedded::add_device_sql, run.project, facts);
  return std::get<0>(
      transaction.first<std::int64_t>(embedded::find_device_sql, run.project, facts).value());
}

Marks by_number(const Upload& upload, const std::vector<TestNumber>& numbers) {
  Marks marks;
  if (!numbers.empty()) marks.set(std::ranges::min(numbers), Mark::absent);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Mark mark =
        upload.header.failed_outside_tests ? without_passes(upload.marks[i]) : upload.marks[i];
    marks.set(numbers[i], worse_of(marks[numbers[i]], mark));
  }
  return marks;
}

std::int64_t store_marks(Transaction& transaction, const PackedMarks& marks) {
  const std::string digest = marks.digest();
  auto row = transaction.first<std::int64_t>(embedded::find_marks_id_sql, digest);
  if (!row) {
    row = transaction.first<std::int64_t>(embedded::add_marks_sql, digest, marks.first(),
                                          Blob{marks.stored()});
  }
  return std::get<0>(row.value());
}

}  // namespace

bool store_run(Transaction& transaction, const Upload& upload, bool is_of_main_branch,
               const TestLineSource& source) {
  const RunHeader& run = upload.header;
  const std::string digest = digest_of(run, is_of_main_branch);
  if (transaction.first<std::int64_t>(embedded::find_run_sql, digest)) return false;

  const std::int64_t device = device_id(transaction, run);
  Marks marks;
  std::optional<std::int64_t> marks_id;
  if (is_of_main_branch) {
    marks = by_number(upload, number_tests(transaction, run.project, upload.keys, source));
    marks_id = store_marks(transaction, PackedMarks(marks));
  }
  transaction.execute(embedded::add_run_sql, digest, device, run.binary, name_of(run.kind),
                      run.started, run.branch, run.commit, run.revision, upload.keys.size(),
                      marks_id);
  if (is_of_main_branch) update_inventory(transaction, device, run, marks);
  return true;
}

void drop_runs_before(Transaction& transaction, UnixMilliseconds time) {
  std::set<std::int64_t> maybe_unused;
  for (const auto& [marks] :
       transaction.rows<std::optional<std::int64_t>>(embedded::drop_old_runs_sql, time)) {
    if (marks) maybe_unused.insert(*marks);
  }
  for (const std::int64_t marks : maybe_unused) {
    transaction.execute(embedded::drop_unused_marks_sql, marks);
  }
}

std::vector<StoredRun> list_runs(Transaction& transaction, std::int64_t device,
                                 UnixMilliseconds since) {
  std::vector<StoredRun> runs;
  for (const auto& [binary, started, marks] :
       transaction.rows<std::string, UnixMilliseconds, std::int64_t>(embedded::list_runs_sql,
                                                                     device, since)) {
    runs.push_back({binary, started, marks});
  }
  return runs;
}

std::string runs_stamp(Transaction& transaction, std::string_view project, UnixMilliseconds since) {
  const auto [last_id, first_start] =
      transaction
          .first<std::int64_t, UnixMilliseconds>(embedded::last_counted_run_sql, project, since)
          .value();
  return fmt::format("{} {}", last_id, first_start);
}

PackedMarks load_marks(Transaction& transaction, std::int64_t id) {
  const auto [first, marks] =
      transaction.first<std::int64_t, std::string>(embedded::find_marks_sql, id).value();
  return {first, Blob{marks}};
}

}  // namespace skipbook
