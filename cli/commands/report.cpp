#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <charconv>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/setting_flags.h"
#include "client/upload/batch.h"
#include "client/upload/send_run.h"
#include "client/upload/skip_share.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"

namespace skipbook {
namespace {

namespace json = boost::json;

double parse_percent(std::string_view text) {
  const std::string_view number = trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  double percent = -1;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), percent);
  const bool in_range = percent >= 0 && percent <= 100;
  if (error != std::errc{} || end != number.data() + number.size() || !in_range) {
    throw InputError(
        fmt::format("--max-skipped: {} is not a percentage from 0 to 100", quote(text)));
  }
  return percent;
}

class ReportCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags
        .add("reports", paths_,
             "XML or JSON reports, results of `audit --json`, or test binaries to list; - is "
             "standard input")
        .required();
    settings_.declare_as(flags, "source",
                         "The URL of the server to upload to, or 'none' for --max-skipped alone");
    settings_.declare(
        flags, {"token", "project", "backend", "arch", "rocm", "cuda", "os", "labels", "device"});
    flags.add("--branch", branch_, "Instead of asking the CI's variables or git").shown_as("NAME");
    flags.add("--commit", commit_, "Likewise").shown_as("ID");
    flags.add("--binary", binary_, "Which test binary the reports are of, if they do not say")
        .shown_as("NAME");
    flags.add("--complete", complete_, "Each report or listing has all of its binary's tests");
    flags.add("--all-binaries", all_binaries_, "The project has no test binary besides these");
    flags
        .add("--max-skipped", max_skipped_,
             "Exit 1 if the reports together skipped more than this; needs no server")
        .not_empty()
        .shown_as("PERCENT");
    flags.add("--upload-timeout", upload_timeout_, "For sending one run")
        .between(0.1, 86400)
        .shown_as("SECONDS");
    flags.add("--json", json_, "Print JSON");
  }

  int run() override {
    const Settings settings = settings_.read();
    const double limit = max_skipped_.empty() ? 100 : parse_percent(max_skipped_);
    std::optional<RunBatch> batch;
    if (is_url(settings.source)) {
      checkout_ = find_checkout(branch_, commit_);
      batch.emplace(StatedRun{settings, checkout_, binary_, complete_, all_binaries_});
    } else if (max_skipped_.empty()) {
      throw InputError("there is no server to upload to; give --source URL or set SKIPBOOK_SOURCE");
    }
    SkipShare share;
    for (const std::string& path : paths_) read(path, batch, share);
    if (batch) {
      const ServerUrl server(settings.source);
      for (const PreparedRun& run : batch->finish()) upload(server, settings.token, run);
    }
    const bool tested_enough = max_skipped_.empty() || check(share.counts(), limit);
    if (json_) fmt::print("{}\n", json::serialize(output_));
    return tested_enough ? exit_fine : exit_findings;
  }

 private:
  static void read(const std::string& path, std::optional<RunBatch>& batch, SkipShare& share) {
    ProgressBar bar("Reading " + printable(path));
    const TestCallback each = [&](const TestRecord& test) { share.add(test); };
    const RunHeader header =
        batch ? batch->add(path, each, bar.callback())
              : read_run(path, {[](const TestLine&) {}, each, bar.callback()}).header;
    share.end_report(
        fmt::format("{} {}", header.facts.arch ? header.facts.arch->name : "", header.binary));
  }

  void upload(const ServerUrl& server, std::string_view token, const PreparedRun& run) {
    const auto timeout =
        std::chrono::milliseconds(static_cast<std::int64_t>(upload_timeout_ * 1000));
    Receipt receipt =
        at_place(printable(run.origin), [&] { return send_run(server, token, run.body, timeout); });
    if (!receipt.counts && !checkout_.doubt.empty())
      receipt.why_not += fmt::format(" ({}; see --branch)", checkout_.doubt);
    const RunHeader& header = run.header;
    json::object item{{"file", run.origin},
                      {"tests", run.tests},
                      {"project", header.project},
                      {"binary", header.binary},
                      {"device", facts_json(header.facts)},
                      {"branch", header.branch},
                      {"commit", header.commit},
                      {"complete", header.complete},
                      {"new", receipt.is_new},
                      {"counts", receipt.counts}};
    if (!receipt.counts) item["why_not"] = receipt.why_not;
    output_["runs"].as_array().push_back(std::move(item));
    if (json_) return;
    std::string fate = receipt.is_new ? "stored" : "stored already";
    if (!receipt.counts) fate = "it is no evidence, as " + printable(receipt.why_not);
    fmt::print("{}: {} on {}; {}\n", printable(run.origin), counted(run.tests, "test"),
               describe_device(header.facts), fate);
  }

  // A job that has no test at all tested too little, whatever the limit.
  bool check(SkipShare::Counts counts, double limit) {
    const double percent = counts.tests == 0 ? 100
                                             : 100.0 * static_cast<double>(counts.skipped) /
                                                   static_cast<double>(counts.tests);
    const bool is_within = counts.tests > 0 && percent <= limit;
    output_["max_skipped"] = {{"tests", counts.tests},
                              {"skipped", counts.skipped},
                              {"percent", percent},
                              {"limit", limit},
                              {"within", is_within}};
    if (json_) return is_within;
    if (counts.tests == 0) {
      fmt::print("the reports hold no test's result\n");
    } else {
      fmt::print("skipped {} of {} ({:.4g}%), {} the limit of {}%\n", counts.skipped,
                 counted(counts.tests, "test"), percent, is_within ? "within" : "over", limit);
    }
    return is_within;
  }

  std::vector<std::string> paths_;
  SettingFlags settings_;
  std::string branch_;
  std::string commit_;
  std::string binary_;
  bool complete_ = false;
  bool all_binaries_ = false;
  std::string max_skipped_;
  double upload_timeout_ = 600;
  bool json_ = false;
  Checkout checkout_;
  json::object output_{{"runs", json::array()}};
};

const Registration<ReportCommand> report_registration({
    .name = "report",
    .summary = "Upload test results to a server, or check that a job tested enough",
    .example = "skipbook report --source https://skips.example.org results/*.xml audit.json\n"
               "skipbook report --source none --max-skipped 20 shard-*.xml",
});

}  // namespace
}  // namespace skipbook
