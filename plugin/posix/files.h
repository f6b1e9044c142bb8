#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>

namespace skipbook::os {

inline constexpr std::string_view executable_name = "skipbook";
inline constexpr std::string_view separators = "/";

inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

inline std::string from_argument(const std::string& text) { return text; }

inline std::string starting_folder(const char* as_googletest_has_it) {
  return as_googletest_has_it;
}

inline std::string own_path() {
  std::array<char, PATH_MAX> path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) > 0 ? path.data() : "";
}

inline std::string resolve(const std::string& path, const std::string& directory) {
  return path.empty() || path.front() == '/' ? path : directory + "/" + path;
}

inline bool is_plain_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

inline bool is_program(const std::string& path) {
  return is_plain_file(path) && access(path.c_str(), X_OK) == 0;
}

// A file behind a link, or in a folder that cannot be changed, is emptied instead. /dev/stdout is a
// link that may lead to the job's log.
inline void remove_file(const std::string& path) {
  struct stat status{};
  const bool is_link = lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
  if (is_link && path.rfind("/dev/", 0) == 0) return;  // NOLINT(*-starts-ends-with): C++17
  if (is_link || unlink(path.c_str()) != 0) {
    [[maybe_unused]] const int ignored = truncate(path.c_str(), 0);
  }
}

}  // namespace skipbook::os
