#include "client/run/exchange.h"

#include <fmt/format.h>

#include <istream>
#include <ostream>
#include <utility>

#include "client/run/decider.h"
#include "client/run/outcome.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "plugin/record.h"

namespace skipbook {
namespace {

// Beyond the fetch: time to load large manifests and to probe the device.
constexpr std::chrono::seconds working_time{60};

class Exchange {
 public:
  Exchange(std::istream& in, std::ostream& out) : in_(&in), out_(&out) {}

  void run() {
    next();
    if (record_[0] != exchange_name || record_[1] != exchange_version) {
      throw std::runtime_error("the plugin is newer than this skipbook; upgrade it");
    }
    append_record(answer_, {exchange_name, exchange_version});
    flush();
    try {
      next();
      record_[0] == "fails_with" ? judge_failure() : decide_tests();
    } catch (const InputError& error) {
      answer_.clear();
      append_record(answer_, {"stop", error.what()});
    }
    flush();
  }

 private:
  // Records are parsed where they were read to: a copy of each would cost as much as matching it.
  void next() {
    std::size_t end = input_.find('\n', taken_);
    while (end == std::string::npos) {
      input_.erase(0, std::exchange(taken_, 0));
      if (in_->peek() == EOF) throw std::runtime_error("the request is cut short");
      const std::size_t known = input_.size();
      const std::streamsize ready = in_->rdbuf()->in_avail();
      input_.resize(known + std::max<std::streamsize>(ready, 1));
      in_->read(&input_[known], static_cast<std::streamsize>(input_.size() - known));
      end = input_.find('\n', known);
    }
    record_.parse(&input_[taken_], end - taken_);
    taken_ = end + 1;
  }

  void flush() {
    *out_ << answer_ << std::flush;
    answer_.clear();
  }

  void judge_failure() {
    std::vector<Glob> globs;
    std::vector<std::string> failures;
    for (; record_[0] != "end"; next()) {
      if (record_[0] == "fails_with") globs.emplace_back(std::string(record_[1]));
      if (record_[0] == "failure") failures.emplace_back(record_[1]);
    }
    if (tolerates(globs, failures)) append_record(answer_, {"tolerated"});
    append_record(answer_, {"end", "0"});
  }

  void decide_tests() {
    for (; record_[0] != "test" && record_[0] != "end"; next()) take_preamble();
    Settings settings = read_settings({}, built_in_);
    if (settings.source.empty() && !snapshot_.empty()) use_built_snapshot(settings);
    const auto wait = std::chrono::ceil<std::chrono::seconds>(settings.timeout) + working_time;
    append_record(answer_, {"wait", std::to_string(wait.count())});
    flush();

    Decider decider(std::move(settings), std::move(runtime_));
    std::size_t count = 0;
    for (; record_[0] != "end"; next()) {
      if (record_[0] != "test") continue;
      const auto rules = decider.decide({record_[1], record_[2], record_[3]});
      if (!rules.empty()) add_hit(count, strongest(rules));
      ++count;
    }
    if (parse_count(record_[1]) != count) throw std::runtime_error("the request lacks tests");
    auto lines = decider.finish();
    if (!missing_snapshot_.empty()) lines = {"warning: " + missing_snapshot_ + "; every test runs"};
    for (const std::string& line : lines) append_record(answer_, {"say", line});
    for (const auto& [name, value] : decider.properties()) {
      append_record(answer_, {"run_property", name, value});
    }
    append_record(answer_, {"end", std::to_string(count)});
    flush();  // the tests need not wait while the rules are freed
  }

  void take_preamble() {
    const std::string_view kind = record_[0];
    const std::string value(record_[1]);
    if (kind == "built_in") built_in_[value] = record_[2];
    if (kind == "snapshot") snapshot_ = value;
    if (kind == "hip_library") runtime_.hip_library = value;
    if (kind == "support_library") runtime_.support_libraries.emplace_back(value);
    if (kind == "no_report") has_report_ = false;
    if (kind == "cuda") runtime_.has_cuda = true;
    if (const auto index = parse_count(value); kind == "device" && index) {
      runtime_.current_device = static_cast<int>(*index);
    }
    // Relative paths mean what they did when the user started the tests.
    if (std::error_code gone; kind == "directory") std::filesystem::current_path(value, gone);
  }

  // A binary that was copied without its snapshot is like one whose server is down.
  void use_built_snapshot(Settings& settings) {
    if (std::error_code ignored; std::filesystem::exists(snapshot_, ignored)) {
      settings.source = snapshot_;
      return;
    }
    missing_snapshot_ =
        fmt::format("{} is missing; copy it along with the test binary", printable(snapshot_));
    if (settings.required) throw InputError(missing_snapshot_);
  }

  void add_hit(std::size_t test, std::span<const Rule* const> rules) {
    const Rule& rule = *rules.front();
    const bool runs = runs_test(rule.action);
    key_.assign(rules.begin(), runs ? rules.end() : rules.begin() + 1);
    const auto [verdict, is_new] = verdicts_.try_emplace(key_, verdicts_.size());
    if (is_new) {
      append_record(
          answer_, {"verdict", runs ? "tolerate" : "skip", name_of(rule.action), skip_message(rule),
                    printable(rule.source.file), std::to_string(rule.source.line)});
      if (has_report_) {
        for (const auto& [name, value] : test_properties(rule))
          append_record(answer_, {"property", name, value});
      }
      if (std::ranges::all_of(key_,
                              [](const Rule* each) { return each->fails_with.has_value(); })) {
        for (const Rule* each : key_)
          append_record(answer_, {"fails_with", each->fails_with->text()});
      }
    }
    fmt::format_to(std::back_inserter(answer_), "hit\t{}\t{}\n", test, verdict->second);
  }

  std::istream* in_;
  std::ostream* out_;
  std::string input_;
  std::size_t taken_ = 0;  // of input_
  Record record_;
  std::string answer_;  // held back until the request has ended, so that neither side blocks
  SettingTexts built_in_;
  LoadedRuntime runtime_;
  bool has_report_ = true;
  std::string snapshot_;
  std::string missing_snapshot_;
  std::vector<const Rule*> key_;
  std::map<std::vector<const Rule*>, std::size_t> verdicts_;
};

}  // namespace

void answer_exchange(std::istream& in, std::ostream& out) { Exchange(in, out).run(); }

}  // namespace skipbook
