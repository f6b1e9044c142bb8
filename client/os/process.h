// The one place that starts child processes.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skipbook {

using Deadline = std::chrono::steady_clock::time_point;
constexpr Deadline no_deadline = Deadline::max();

inline Deadline deadline_in(std::chrono::milliseconds time) {
  return std::chrono::steady_clock::now() + time;
}

// Where one of a child's standard streams leads.
struct Redirect {
  enum Kind : std::uint8_t {
    inherit,
    null,
    file,     // `path`; an output file is emptied first
    capture,  // for output and errors
  };
  Kind kind = inherit;
  std::filesystem::path path;
};

// A variable with no value is removed.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct ProcessSpec {
  std::vector<std::string> command;  // a program with no slash in its name is sought on PATH
  EnvironmentChanges environment;
  Redirect input;
  Redirect output;
  Redirect errors;
  bool own_group = false;  // what it starts ends with it, and a terminal's Ctrl-C does not reach it
  std::size_t capture_limit = std::size_t{64} << 20;  // for each stream; more bytes are dropped
};

struct Exit {
  int code = 0;    // as a shell gives it: 128 + signal, if there was one
  int signal = 0;  // the signal that ended it, or 0; on Windows, the status of a crash or a Ctrl-C

  bool ok() const { return code == 0; }
  std::string text() const;  // "exited with code 3", "was ended by signal 11 (Segmentation fault)"
};

class Process {
 public:
  // Throws InputError if the program cannot be started.
  explicit Process(const ProcessSpec& spec);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills whatever still runs.
  ~Process();

  // Captures until the child ends, or returns nothing at the deadline. A grandchild that holds the
  // pipes open does not delay it.
  std::optional<Exit> wait(Deadline deadline = no_deadline);

  // As `wait`, but also returns nothing as soon as more has been captured.
  std::optional<Exit> read(Deadline deadline = no_deadline);

  // What has been captured. A caller that streams erases what it has used.
  std::string& output() { return captured_[0]; }
  std::string& errors() { return captured_[1]; }

  // Both reach the whole group, if the child has its own. On Windows every signal kills.
  void send(int signal) const;
  void kill() const;

 private:
  struct Native;  // the system's own names for the child and its pipes

  // Waits for output, `patience` at most. Returns whether anything was read.
  bool capture(std::chrono::milliseconds patience);
  std::optional<Exit> poll_exit() const;

  bool has_ended();
  void keep(std::size_t stream, std::string_view bytes);
  [[noreturn]] static void cannot_start(const ProcessSpec& spec, std::string_view cause);

  std::unique_ptr<Native> native_;
  std::array<std::string, 2> captured_;
  std::size_t capture_limit_;
  std::optional<Exit> exit_;
};

}  // namespace skipbook
