#include "server/os/system.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace skipbook {
namespace {

OpenFile adopt(int descriptor) {
  OpenFile file(fdopen(descriptor, "w+b"), [](std::FILE* open) { return std::fclose(open); });
  if (!file) {
    close(descriptor);
    throw std::bad_alloc();
  }
  return file;
}

}  // namespace

std::string file_stamp(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "absent";
  return fmt::format("{} {} {} {}.{}", status.st_dev, status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

OpenFile nameless_file(const std::filesystem::path& folder) {
  std::string name = folder / ".skipbook-upload-XXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) throw std::system_error(errno, std::generic_category());
  unlink(name.c_str());
  return adopt(descriptor);
}

OpenFile memory_file(std::string_view content) {
  const int descriptor = memfd_create("skipbook-answer", MFD_CLOEXEC);
  if (descriptor < 0) return {nullptr, nullptr};
  OpenFile file = adopt(descriptor);
  if (std::cmp_not_equal(write(descriptor, content.data(), content.size()), content.size())) {
    file.reset();
  }
  return file;
}

std::size_t send_with_file(int socket, std::string_view head, std::FILE* file, std::size_t size) {
  const std::size_t sent = std::max<ssize_t>(send(socket, head.data(), head.size(), MSG_MORE), 0);
  off_t position = 0;
  if (sent == head.size()) sendfile(socket, fileno(file), &position, size);
  return sent + position;
}

std::size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void survive_failed_writes() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace skipbook
