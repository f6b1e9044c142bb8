// Finds out which device the tests will use, and no sooner or further than a rule needs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/device/probe.h"
#include "core/facts/facts.h"

namespace skipbook {

// What a test process says of the GPU runtime that it holds.
struct LoadedRuntime {
  std::filesystem::path hip_library;                     // empty if HIP is not loaded
  std::vector<std::filesystem::path> support_libraries;  // its libstdc++ and HSA runtime
  bool has_cuda = false;                                 // libcuda is loaded, or cudart linked in
  std::optional<int> current_device;                     // only if the runtime has started
};

struct DeviceRequest {
  Facts stated;
  std::optional<int> index;  // SKIPBOOK_DEVICE; it beats the runtime's current device
  LoadedRuntime runtime;
};

struct Device {
  Facts facts;
  // By fact name (`backend`, `arch`, `rocm`, `cuda`, `gpus`, `memory`, `os`): where a known fact
  // came from, or why one that was looked for is unknown.
  std::map<std::string, std::string, std::less<>> origins;
  // What a user should hear once: an override in force, visible archs that differ.
  std::vector<std::string> notes;
};

class Detector {
 public:
  // Starts with what costs nothing: stated facts, the OS, and a backend that follows from them or
  // from the loaded runtime.
  explicit Detector(DeviceRequest request);

  // Looks for a fact by name, in a child process and under a deadline, unless it is known or was
  // looked for before. It may learn others on the way. Returns whether the facts changed.
  bool learn(std::string_view fact);
  // For evidence, which must say in full where it was gathered.
  void learn_all() {
    for (const char* fact : {"backend", "arch", "rocm", "cuda", "gpus", "memory"}) learn(fact);
  }

  const Device& device() const { return device_; }

 private:
  enum class Depth : std::uint8_t { version, devices };

  void look(Depth depth);
  ProbeReport ask(Backend backend, Depth depth);
  ProbeReport find_backend(Depth depth);
  void take_version(Backend runtime, const ProbeReport& report);
  void take_devices(Backend runtime, const ProbeReport& report);
  void take_arch(const ProbedGpu& gpu, const std::string& origin);
  void leave_unknown(std::initializer_list<std::string_view> facts, const std::string& reason);
  bool is_hip_on_cuda() const;

  DeviceRequest request_;
  Device device_;
  Prober prober_;
};

}  // namespace skipbook
