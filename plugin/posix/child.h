#pragma once

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstring>
#include <string>
#include <string_view>

namespace skipbook::os {

// `PROGRAM exchange`, with all three of its streams on one socket. A socket cannot raise SIGPIPE
// here, and nothing that the child leaves behind can hold the tests' own output open.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // The answer has its own end marker, so the exit status is not needed, and an ignored SIGCHLD
  // does no harm.
  ~Child() {
    if (socket_ >= 0) close(socket_);
    if (pid_ <= 0) return;
    kill(-pid_, SIGKILL);
    // One that is stuck in a driver does not die, and must not be waited for.
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (waitpid(pid_, nullptr, WNOHANG) == 0 && std::chrono::steady_clock::now() < give_up) {
      usleep(50);
    }
  }

  // A name without a slash is looked up on PATH. Returns why it failed, or nothing.
  std::string start(std::string program) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      return std::strerror(errno);
    socket_ = ends[0];
    const int room = 1 << 20;  // so that neither side waits for the other's every piece
    setsockopt(socket_, SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
      posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::string command = "exchange";
    const std::array<char*, 3> arguments{program.data(), command.data(), nullptr};
    const int error =
        posix_spawnp(&pid_, program.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0) return "";
    pid_ = 0;
    return std::strerror(error);
  }

  // Waits at most `patience` to take bytes off `pending` or add some to `received`. Returns false
  // once the child has closed its end.
  bool transfer(std::string_view& pending, std::string& received,
                std::chrono::milliseconds patience) {
    pollfd wanted{socket_, static_cast<short>(pending.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&wanted, 1, static_cast<int>(std::min<long long>(patience.count(), INT_MAX))) <= 0)
      return true;
    if (wanted.revents == POLLOUT) {
      const ssize_t sent =
          send(socket_, pending.data(), pending.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent > 0) pending.remove_prefix(static_cast<std::size_t>(sent));
      return true;
    }
    std::array<char, 16384> piece;  // NOLINT(*-member-init): filled by recv()
    const ssize_t size = recv(socket_, piece.data(), piece.size(), MSG_DONTWAIT);
    if (size > 0) received.append(piece.data(), static_cast<std::size_t>(size));
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
  }

  void end_input() { shutdown(socket_, SHUT_WR); }

 private:
  int socket_ = -1;
  pid_t pid_ = 0;
};

}  // namespace skipbook::os
