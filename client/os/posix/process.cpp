#include "client/os/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

namespace skipbook {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t piece_size = 65536;

void close_if_open(int& descriptor) {
  if (descriptor >= 0) ::close(descriptor);
  descriptor = -1;
}

struct Pipe {
  int read_end = -1;
  int write_end = -1;

  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_if_open(read_end);
    close_if_open(write_end);
  }
};

std::vector<std::string> changed_environment(const EnvironmentChanges& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

void add_redirect(posix_spawn_file_actions_t& actions, int stream, const Redirect& to, int pipe) {
  const int mode = stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
  if (to.kind == Redirect::null || to.kind == Redirect::file) {
    const char* path = to.kind == Redirect::null ? "/dev/null" : to.path.c_str();
    posix_spawn_file_actions_addopen(&actions, stream, path, mode, 0666);
  } else if (to.kind == Redirect::capture) {
    posix_spawn_file_actions_adddup2(&actions, pipe, stream);
  }
}

// Returns an errno value.
int spawn(const ProcessSpec& spec, int output_pipe, int errors_pipe, pid_t& id) {
  std::vector<std::string> command = spec.command;
  std::vector<std::string> environment = changed_environment(spec.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  add_redirect(actions, STDIN_FILENO, spec.input, -1);
  add_redirect(actions, STDOUT_FILENO, spec.output, output_pipe);
  add_redirect(actions, STDERR_FILENO, spec.errors, errors_pipe);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (spec.own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id, command.at(0).c_str(), &actions, &attributes,
                                 c_strings(command).data(), c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::string Exit::text() const {
  if (signal == 0) return fmt::format("exited with code {}", code);
  return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
}

struct Process::Native {
  std::array<Pipe, 2> pipes;
  pid_t id = 0;
  bool own_group = false;
};

Process::Process(const ProcessSpec& spec)
    : native_(std::make_unique<Native>()), capture_limit_(spec.capture_limit) {
  native_->own_group = spec.own_group;
  const auto check = [&](int error) {
    if (error != 0) cannot_start(spec, std::generic_category().message(error));
  };
  const auto open_pipe = [&](Pipe& pipe) {
    std::array<int, 2> ends{};
    check(::pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno);
    pipe.read_end = ends[0];
    pipe.write_end = ends[1];
  };
  if (spec.output.kind == Redirect::capture) open_pipe(native_->pipes[0]);
  if (spec.errors.kind == Redirect::capture) open_pipe(native_->pipes[1]);
  // Our parent may have left SIGCHLD ignored, and then the system discards exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  check(spawn(spec, native_->pipes[0].write_end, native_->pipes[1].write_end, native_->id));
  for (Pipe& pipe : native_->pipes) close_if_open(pipe.write_end);
}

Process::~Process() {
  kill();
  // A process stuck in a GPU driver outlives SIGKILL, and must not hang us too.
  const Deadline deadline = deadline_in(1s);
  while (::waitpid(native_->id, nullptr, WNOHANG) == 0 &&
         std::chrono::steady_clock::now() < deadline) {
    ::poll(nullptr, 0, 1);
  }
}

bool Process::capture(std::chrono::milliseconds patience) {
  std::array<pollfd, 2> polled{
      {{native_->pipes[0].read_end, POLLIN, 0}, {native_->pipes[1].read_end, POLLIN, 0}}};
  if (::poll(polled.data(), polled.size(), static_cast<int>(patience.count())) <= 0) return false;
  bool got_some = false;
  for (std::size_t i = 0; i < polled.size(); ++i) {
    if (polled[i].revents == 0) continue;
    Pipe& pipe = native_->pipes[i];
    std::array<char, piece_size> piece;  // NOLINT(*-member-init): filled by read()
    const ssize_t size = ::read(pipe.read_end, piece.data(), piece.size());
    if (size > 0) {
      keep(i, {piece.data(), static_cast<std::size_t>(size)});
    } else if (size == 0 || errno != EINTR) {
      close_if_open(pipe.read_end);
    }
    got_some = got_some || size >= 0;
  }
  return got_some;
}

std::optional<Exit> Process::poll_exit() const {
  // The child is reaped only by the destructor, so that its id cannot pass to a stranger.
  siginfo_t info{};
  if (::waitid(P_PID, native_->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");
  }
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? Exit{info.si_status, 0}
                                    : Exit{128 + info.si_status, info.si_status};
}

void Process::send(int signal) const {
  ::kill(native_->own_group ? -native_->id : native_->id, signal);
}

void Process::kill() const { send(SIGKILL); }

}  // namespace skipbook
