// One request to the child and its answer, under a deadline. The request is streamed, so a million
// tests cost the test process little memory.
#pragma once

#include <chrono>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

#include "answer.h"
#include "record.h"
#include "system.h"

namespace skipbook::plugin {

class Conversation {
 public:
  explicit Conversation(const std::string& program) : program_(program) {
    const std::string error = child_.start(program);
    if (!error.empty()) failure_ = "cannot run " + program + " (" + error + ")";
    append_record(request_, {exchange_name, exchange_version});
  }

  std::string& request() { return request_; }

  void send(std::initializer_list<std::string_view> fields) {
    if (!is_open()) return;
    append_record(request_, fields);
    if (request_.size() >= piece_size) pump(false);
  }

  // These two make `test` records as send() would, with less work for each of a million tests.
  void begin_suite(const char* name) {
    test_head_ = "test\t";
    append_field(test_head_, name, '.');
  }
  void send_test(const char* name, const char* type_param, const char* value_param) {
    if (!is_open()) return;
    request_ += test_head_;
    append_field(request_, name, '\t');
    append_field(request_, type_param, '\t');
    append_field(request_, value_param, '\n');
    if (request_.size() >= piece_size) pump(false);
  }

  // Ends a request of so many tests. Unless `failure()` is empty, the answer must not be used.
  Answer& finish(std::size_t tests) {
    send({"end", std::to_string(tests)});
    pump(false);
    if (is_open()) child_.end_input();
    pump(true);
    if (answer_.state == Answer::State::broken ||
        (answer_.state == Answer::State::whole && answer_.tests != tests)) {
      fail("gave an answer that makes no sense");
    }
    return answer_;
  }

  const std::string& failure() const { return failure_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t longest_line = std::size_t{64} << 20U;
  static constexpr std::size_t piece_size = 65536;

  // A null text is an empty one.
  static void append_field(std::string& out, const char* text, char ending) {
    if (text != nullptr) {
      const std::size_t plain = std::strcspn(text, "\t\n\\");
      out.append(text, plain);
      if (text[plain] != '\0') append_escaped(out, text + plain);
    }
    out += ending;
  }

  bool is_open() const { return failure_.empty() && !answer_.is_over(); }

  void fail(const std::string& what) {
    failure_ = program_ + " " + what + (answer_.noise.empty() ? "" : " (" + answer_.noise + ")");
  }

  // It reads while it writes, since a child that answers early would otherwise block both sides.
  void pump(bool to_the_end) {
    std::string_view pending = request_;
    auto since = Clock::now();
    while (is_open() && (to_the_end || !pending.empty())) {
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(since + answer_.patience - Clock::now());
      if (left.count() <= 0) {
        fail("did not answer within " + std::to_string(answer_.patience.count()) + " s");
        break;
      }
      const std::size_t unsent = pending.size();
      const std::size_t known = received_.size();
      const bool connected = child_.transfer(pending, received_, left);
      if (pending.size() < unsent) since = Clock::now();
      take_lines(known);
      if (!connected && is_open()) fail("ended without an answer");
    }
    request_.clear();
  }

  void take_lines(std::size_t search_from) {
    std::size_t start = 0;
    for (std::size_t end = received_.find('\n', search_from);
         end != std::string::npos && !answer_.is_over(); end = received_.find('\n', start)) {
      answer_.take(&received_[start], end - start);
      start = end + 1;
    }
    received_.erase(0, start);
    if (received_.size() > longest_line) answer_.state = Answer::State::broken;
  }

  std::string program_;
  os::Child child_;
  std::string request_;
  std::string test_head_;
  std::string received_;
  Answer answer_;
  std::string failure_;
};

}  // namespace skipbook::plugin
