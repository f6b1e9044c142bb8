// What the child says, gathered from its records.
#pragma once

#include <charconv>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "record.h"

namespace skipbook::plugin {

using Properties = std::vector<std::pair<std::string, std::string>>;

// What a rule does to each test that it hits.
struct Verdict {
  bool runs = false;  // the test runs, and its failure may be tolerated
  std::string action;
  std::string message;
  std::string file;
  int line = 0;
  Properties properties;
  std::vector<std::string> fails_with;  // none for any failure
};

struct Answer {
  enum class State : unsigned char { awaited, begun, whole, stopped, broken };

  // Takes one line of the child's output. Kinds of record from a newer child are passed over.
  void take(char* line, std::size_t size) {
    record_.parse(line, size);
    if (state == State::begun) return take_record(record_);
    if (record_[0] == exchange_name && record_[1] == exchange_version) {
      state = State::begun;
    } else {
      note_noise({line, size});
    }
  }

  bool is_over() const { return state > State::begun; }

  State state = State::awaited;
  std::chrono::seconds patience{10};  // how long the child may go without taking any input
  std::string noise;                  // the last line that was no record, such as a loader's error
  std::string stop_message;
  std::vector<std::string> lines;
  Properties run_properties;
  std::vector<Verdict> verdicts;
  std::vector<std::pair<std::size_t, std::size_t>> hits;  // a test's position, and its verdict's
  std::size_t tests = 0;
  bool tolerated = false;

 private:
  void take_record(const Record& record) {
    const std::string_view kind = record[0];
    if (kind == "hit") {
      hits.emplace_back(number(record[1]), number(record[2]));
      const bool in_order = hits.size() == 1 || hits[hits.size() - 2].first < hits.back().first;
      if (!in_order || hits.back().second >= verdicts.size()) state = State::broken;
    } else if (kind == "verdict") {
      Verdict& verdict = verdicts.emplace_back();
      verdict.runs = record[1] == "tolerate";
      verdict.action = record[2];
      verdict.message = record[3];
      verdict.file = record[4];
      verdict.line = static_cast<int>(number(record[5]));
      if (!verdict.runs && record[1] != "skip") state = State::broken;
    } else if (kind == "property" && !verdicts.empty()) {
      verdicts.back().properties.emplace_back(record[1], record[2]);
    } else if (kind == "fails_with" && !verdicts.empty()) {
      verdicts.back().fails_with.emplace_back(record[1]);
    } else if (kind == "run_property") {
      run_properties.emplace_back(record[1], record[2]);
    } else if (kind == "say") {
      lines.emplace_back(record[1]);
    } else if (kind == "wait") {
      patience = std::chrono::seconds(number(record[1]));
    } else if (kind == "tolerated") {
      tolerated = true;
    } else if (kind == "stop") {
      stop_message = record[1];
      state = State::stopped;
    } else if (kind == "end") {
      state = State::whole;
      tests = number(record[1]);
      if (!hits.empty() && hits.back().first >= tests) state = State::broken;
    } else {
      note_noise(kind);
    }
  }

  std::size_t number(std::string_view text) {
    unsigned value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size()) state = State::broken;
    return value;
  }

  void note_noise(std::string_view line) {
    if (++noisy_lines_ > 1000 && state == State::awaited) state = State::broken;
    if (line.empty()) return;
    noise = line.substr(0, 300);
    for (char& c : noise) c = c >= ' ' && c <= '~' && c != '[' ? c : '?';
  }

  Record record_;
  std::size_t noisy_lines_ = 0;
};

}  // namespace skipbook::plugin
