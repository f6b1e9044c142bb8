// The input is tried as the fields of a record, as a child's answer and as a plugin's request.
#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "client/run/exchange.h"
#include "plugin/answer.h"
#include "tests/fuzz/harness.h"

namespace skipbook::fuzz {
namespace {

using plugin::Answer;
using State = Answer::State;
constexpr std::size_t max_lines = 10'000;

void check_escaping(std::string_view input) {
  const auto first = input.substr(0, input.size() / 2);
  const auto second = input.substr(first.size());
  std::string line;
  append_record(line, {first, second});
  expect(line.find('\n') == line.size() - 1, "a record is one line", line);
  line.pop_back();
  Record record;
  record.parse(line);
  expect(record[0] == first && record[1] == second && record[2].empty(), "fields survive", input);
}

// Also checks what the plugin relies on when it indexes by a whole answer.
Answer read_answer(std::string_view text) {
  Answer answer;
  for (const std::string_view view : lines_of(text, max_lines)) {
    if (std::string line(view); !answer.is_over()) answer.take(line.data(), line.size());
  }
  expect(answer.noise.find_first_of("[\x1b\n") == std::string::npos, "noise is safe to print");
  if (answer.state != State::whole) return answer;
  std::size_t next = 0;
  for (const auto& [test, verdict] : answer.hits) {
    expect(test >= next && test < answer.tests, "hits name tests, in order", text);
    expect(verdict < answer.verdicts.size(), "hits name verdicts", text);
    next = test + 1;
  }
  return answer;
}

// A variable beats whatever a request says is built in, so no request can choose the source or
// bring about a probe.
bool pin_settings() {
  // NOLINTBEGIN(concurrency-mt-unsafe)
  setenv("SKIPBOOK_SOURCE", EXCHANGE_RULES, 1);
  setenv("SKIPBOOK_ARCH", "gfx1100", 1);
  setenv("SKIPBOOK_UNSKIP", "no-such-rule", 1);
  // NOLINTEND(concurrency-mt-unsafe)
  return true;
}

struct Request {
  std::string text;
  bool is_about_a_failure = false;
  std::vector<std::string> tests;
};

// Leaves out the records that name a path.
Request make_request(std::string_view input) {
  Request request;
  Record record;
  std::size_t kept = 0;
  bool ended = false;
  for (const std::string_view view : lines_of(input, max_lines)) {
    std::string line(view);
    record.parse(line);
    const std::string_view kind = record[0];
    if (kind == "directory" || kind == "snapshot" || kind.ends_with("_library")) continue;
    request.text.append(view).append("\n");
    if (++kept == 2) request.is_about_a_failure = kind == "fails_with";
    ended = ended || kind == "end";
    if (kind == "test" && !ended) request.tests.emplace_back(record[1]);
  }
  return request;
}

void check_child(const Request& request) {
  std::istringstream in(request.text);
  std::ostringstream out;
  bool refused = false;
  try {
    answer_exchange(in, out);
  } catch (const std::runtime_error&) {
    refused = true;
  }
  const Answer answer = read_answer(out.str());
  expect(answer.state != State::broken && answer.noise.empty(), "the plugin can read it",
         out.str());
  expect(answer.is_over() != refused, "an answer ends unless the request is malformed", out.str());
  if (answer.state != State::whole || request.is_about_a_failure) {
    return expect(answer.hits.empty(), "only a whole answer holds decisions", out.str());
  }
  expect(answer.tests == request.tests.size(), "both sides count the same tests", out.str());
  auto hit = answer.hits.begin();
  for (std::size_t i = 0; i < request.tests.size(); ++i) {
    const bool skipped = request.tests[i].starts_with("Skip.");
    if (!skipped && !request.tests[i].ends_with(".Flaky")) continue;
    expect(hit != answer.hits.end() && hit->first == i, "a listed test is hit", out.str());
    expect(answer.verdicts[hit->second].runs != skipped, "the strongest rule decides", out.str());
    ++hit;
  }
  expect(hit == answer.hits.end(), "no other test is hit", out.str());
}

}  // namespace

void try_input(std::string_view input) {
  [[maybe_unused]] static const bool pinned = pin_settings();
  check_escaping(input);
  read_answer(input);
  check_child(make_request(input));
}

}  // namespace skipbook::fuzz
