#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/facts/arch.h"
#include "core/facts/version.h"

namespace skipbook {

enum class Backend : std::uint8_t { hip, cuda, cpu };
enum class Os : std::uint8_t { linux_os, windows, wsl };  // `linux` is a macro in GNU modes

// Each of these throws InputError.
Backend parse_backend(std::string_view text);
Os parse_os(std::string_view text);
std::string parse_project(std::string_view text);
std::string parse_label(std::string_view text);
std::vector<std::string> parse_labels(std::string_view text);  // separated by commas

std::string_view name_of(Backend backend);
std::string_view name_of(Os os);
Backend backend_of(const Arch& arch);

// What is known of a run and its device. An empty member is unknown, and never skips a test.
struct Facts {
  std::optional<Backend> backend;
  std::optional<Arch> arch;
  std::optional<Version> rocm;
  std::optional<Version> cuda;
  std::optional<std::uint64_t> gpus;
  std::optional<std::uint64_t> memory;  // bytes
  std::optional<Os> os;
  std::optional<std::vector<std::string>> labels;

  bool operator==(const Facts&) const = default;
};

// "hip gfx1100, ROCm 6.3.3": the backend, arch and versions that are known.
std::string describe(const Facts& facts);

}  // namespace skipbook
