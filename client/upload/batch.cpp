#include "client/upload/batch.h"

#include <fmt/core.h>

#include <set>

#include "client/upload/upload_file.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {

RunHeader RunBatch::add(const std::string& path, const TestCallback& each,
                        const ProgressCallback& progress) {
  PreparedRun prepared{.origin = path, .body = folder_.path() / std::to_string(runs_.size())};
  TestLinesFile file(prepared.body);
  const ReadRun run =
      read_run(path, {[&](const TestLine& test) { file.add(test); }, each, progress});
  prepared.tests = file.close();
  prepared.header = at_place(printable(path), [&] { return complete(run); });
  runs_.push_back(std::move(prepared));
  return run.header;
}

RunHeader RunBatch::complete(ReadRun run) {
  RunHeader& header = run.header;
  if (const std::string& project = stated_.settings.project; !project.empty()) {
    if (!header.project.empty() && header.project != project) {
      throw InputError(fmt::format("it is of the project {}, but a flag or variable states {}",
                                   quote(header.project), quote(project)));
    }
    header.project = project;
  }
  if (!stated_.binary.empty()) header.binary = stated_.binary;
  if (stated_.complete) {
    if (run.is_known_partial)
      throw InputError("--complete is given, but it holds only some of its binary's tests");
    if (header.binary.empty())
      throw InputError("--complete needs --binary, to say whose tests these are");
    header.complete = true;
  }
  header.facts = device_.complete(with_stated(header.facts, stated_.settings.stated),
                                  header.kind != RunKind::listing);
  header.branch = stated_.checkout.branch;
  header.commit = stated_.checkout.commit;
  header.pull_request = stated_.checkout.pull_request;
  return header;
}

std::vector<std::string> RunBatch::all_binaries() const {
  std::set<std::string> complete;
  for (const PreparedRun& run : runs_) {
    if (run.header.complete && !run.header.binary.empty()) complete.insert(run.header.binary);
  }
  for (const PreparedRun& run : runs_) {
    if (complete.contains(run.header.binary)) continue;
    throw InputError(
        fmt::format("{}: --all-binaries needs all of each binary's tests, and this may be filtered "
                    "or a shard, or names no binary; give the test binary itself too",
                    printable(run.origin)));
  }
  return {complete.begin(), complete.end()};
}

const std::vector<PreparedRun>& RunBatch::finish() {
  const auto binaries = stated_.all_binaries ? all_binaries() : std::vector<std::string>{};
  for (PreparedRun& run : runs_) {
    run.header.all_binaries = binaries;
    append_header(run.body, run.tests, run.header);
  }
  return runs_;
}

}  // namespace skipbook
