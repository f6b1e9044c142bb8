// Opens a library at run time, so that one build serves machines with any GPU runtime or none.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace skipbook {

class LibraryError : public std::runtime_error {
 public:
  LibraryError(const std::string& message, bool absent)
      : std::runtime_error(message), absent_(absent) {}

  // There is no such library, as opposed to one that is there and does not work.
  bool is_absent() const { return absent_; }

 private:
  bool absent_;
};

// It is never closed: GPU runtimes do not survive being unloaded.
class SharedLibrary {
 public:
  // A name without a folder is left to the system's loader to find. Throws LibraryError.
  explicit SharedLibrary(const std::filesystem::path& name);

  // The file that was loaded.
  std::filesystem::path path() const;

  bool has(const char* symbol) const;

  // Throws LibraryError.
  template <class Signature>
  Signature* function(const char* symbol) const {
    return reinterpret_cast<Signature*>(address_of(symbol));
  }

 private:
  void* address_of(const char* symbol) const;

  void* handle_;
};

// Makes a child load a library before its own. It must outlive the child's start. Throws
// InputError on Windows, where that cannot be done.
class Preload {
 public:
  explicit Preload(const std::filesystem::path& library);
  ~Preload();
  Preload(const Preload&) = delete;
  Preload& operator=(const Preload&) = delete;

  // The variable to set in the child. What the user preloads stays, and stays first.
  static constexpr const char* variable = "LD_PRELOAD";
  const std::string& value() const { return value_; }

 private:
  int descriptor_ = -1;
  std::string value_;
};

}  // namespace skipbook
