#include "client/upload/read_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "client/binary/load_tests.h"
#include "client/binary/program_file.h"
#include "client/os/temporary_folder.h"
#include "client/upload/run_device.h"
#include "client/upload/start_time.h"
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"
#include "core/inventory/read.h"
#include "core/rules/rule_set.h"

namespace skipbook {
namespace {

namespace fs = std::filesystem;

// The shortest sequence of results that comes to this history.
std::string results_of(const History& history) {
  std::string results;
  const auto add = [&](TestResult result, std::size_t times = 1) {
    results.append(times, static_cast<char>(result));
  };
  if (history.last == Outcome::not_run) add(TestResult::listed);
  if (history.last == Outcome::skipped) add(TestResult::skipped_itself);
  if (!results.empty()) return results;
  if (history.flaky) add(TestResult::passed);
  if (history.broken) add(TestResult::failed);
  add(TestResult::passed, std::min<std::size_t>(history.passes, 100));
  return results;
}

ReadRun read_audit(const fs::path& file, const std::string& origin, const RunSinks& sinks) {
  const Audit audit = parse_audit(read_file(file, max_audit_bytes), printable(origin));
  const Observation& seen = audit.observation;
  for (const auto& [test, history] : seen.tests) {
    const std::string_view name = test->name;
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) {
      throw InputError(fmt::format("{}: the test {} has no suite", printable(origin), quote(name)));
    }
    sinks.line({results_of(history), name.substr(0, dot), name.substr(dot + 1), test->type_param,
                test->value_param, test->param_cut});
  }
  return {.header = {.id = audit.id,
                     .kind = RunKind::audit,
                     .started = audit.started,
                     .project = audit.project,
                     .binary = seen.binary,
                     .facts = seen.facts,
                     .revision = audit.revision,
                     .listed = *seen.listed},
          .is_known_partial = true};
}

// Sees a report's tests go by. Its hash takes in their timings too, so it tells apart two runs that
// went alike.
class ReportDigest {
 public:
  void add(const TestRecord& test, std::string_view result) {
    hash_ = hash_number(result, hash_number(test.name, hash_));
    add(test.details);
    add(test.suite.details);
    has_run_ = has_run_ || test.outcome != TestOutcome::listed;
    if (first_timestamp_.empty()) first_timestamp_ = property(test.suite.details, "timestamp");
  }

  // `written` stands in for a start that the report does not give.
  ReadRun finish(const RunRecord& run, UnixMilliseconds written) {
    add(run.details);
    add(run.properties);
    const auto recorded = [&](std::string_view name) { return property(run.properties, name); };
    const auto timestamp = property(run.details, "timestamp");
    auto started = parse_timestamp(timestamp.empty() ? first_timestamp_ : timestamp);
    if (const auto exact = parse_count(recorded("skipbook_started")))
      started = static_cast<UnixMilliseconds>(*exact);
    const bool is_listing = !has_run_ && run.tests > 0;
    if (started <= 0) started.reset();

    RunHeader header{.id = fmt::format("{:016x}", hash_),
                     .kind = is_listing ? RunKind::listing : RunKind::report,
                     .started = started.value_or(written),
                     .binary = std::string(recorded("skipbook_binary")),
                     .facts = recorded_facts(run.properties),
                     .complete = recorded("skipbook_complete") == "1",
                     .failed_outside_tests = !run.failures_outside_tests.empty()};
    // The same listing on another day is news, and it holds no pass that could count twice.
    if (is_listing) header.id += fmt::format("-{}", header.started);
    if (const auto text = recorded("skipbook_project"); !text.empty())
      header.project = parse_project(text);
    if (const auto text = recorded("skipbook_revision"); !text.empty())
      header.revision = parse_revision(text);
    return {std::move(header), run.is_partial()};
  }

 private:
  void add(const Properties& properties) {
    for (const auto& [name, value] : properties) hash_ = hash_number(value, hash_);
  }

  std::uint64_t hash_ = 0;
  bool has_run_ = false;
  std::string first_timestamp_;  // pytest has none for the whole run
};

bool is_audit(const fs::path& file) {
  std::string start(256, '\0');
  std::ifstream(file, std::ios::binary)
      .read(start.data(), static_cast<std::streamsize>(start.size()));
  return looks_like_audit(start);
}

ReadRun read_plain_file(const fs::path& file, const std::string& origin, const RunSinks& sinks) {
  if (is_audit(file)) return read_audit(file, origin, sinks);
  ReportDigest digest;
  const TestCallback each = [&](const TestRecord& test) {
    const char result = static_cast<char>(result_of(test));
    digest.add(test, {&result, 1});
    sinks.line(line_of(test, {&result, 1}));
    sinks.record(test);
  };
  if (origin == file.string() && is_program(file)) {
    ReadRun listing = digest.finish(stream_tests(file, each, sinks.progress), unix_now_ms());
    listing.header.binary = fs::canonical(file).filename().string();
    listing.header.complete = !listing.is_known_partial;
    return listing;
  }
  std::ifstream in(file, std::ios::binary);
  std::error_code has_no_size;
  const RunRecord run =
      read_tests(in, origin, each,
                 [&, size = fs::file_size(file, has_no_size)](
                     std::uint64_t done, std::uint64_t /*total*/) { sinks.progress(done, size); });
  return at_place(printable(origin), [&] { return digest.finish(run, written_at(file)); });
}

}  // namespace

ReadRun read_run(const fs::path& path, const RunSinks& sinks) {
  std::error_code shown_by_the_reader;
  if (path != "-" && !fs::is_other(path, shown_by_the_reader))
    return read_plain_file(path, path.string(), sinks);
  // A pipe can be read only once, and its start tells which reader it needs.
  const TemporaryFolder folder;
  const fs::path copy = folder.path() / "input";
  std::ofstream(copy, std::ios::binary)
      << (path == "-" ? std::cin.rdbuf() : std::ifstream(path, std::ios::binary).rdbuf());
  return read_plain_file(copy, path == "-" ? "standard input" : path.string(), sinks);
}

}  // namespace skipbook
