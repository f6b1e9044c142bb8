#include "client/device/detector.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "client/device/installed.h"
#include "client/device/variables.h"
#include "client/os/system.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

using Known = std::array<std::pair<std::string_view, bool>, 7>;

Known known_facts(const Facts& facts) {
  return {{{"backend", facts.backend.has_value()},
           {"arch", facts.arch.has_value()},
           {"rocm", facts.rocm.has_value()},
           {"cuda", facts.cuda.has_value()},
           {"gpus", facts.gpus.has_value()},
           {"memory", facts.memory.has_value()},
           {"os", facts.os.has_value()}}};
}

std::string_view arch_name_of(const ProbedGpu& gpu) { return split(gpu.arch, ':').front(); }

std::optional<std::string> mixed_arch_note(const std::vector<ProbedGpu>& gpus) {
  std::vector<std::string_view> archs;
  archs.reserve(gpus.size());
  for (const ProbedGpu& gpu : gpus) archs.emplace_back(gpu.arch);
  if (std::ranges::adjacent_find(archs, std::not_equal_to{}) == archs.end()) return std::nullopt;
  return fmt::format(
      "the visible devices differ ({}); device 0 is assumed, so set SKIPBOOK_DEVICE if the tests "
      "use another",
      fmt::join(archs, ", "));
}

}  // namespace

Detector::Detector(DeviceRequest request)
    : request_(std::move(request)), device_{.facts = request_.stated} {
  Facts& facts = device_.facts;
  auto& origins = device_.origins;
  for (const auto& [fact, known] : known_facts(facts)) {
    if (known) origins.emplace(fact, "stated");
  }
  if (!facts.os) {
    facts.os = current_os();
    origins["os"] = "this system";
  }
  if (facts.arch) {
    facts.backend = facts.backend.value_or(backend_of(*facts.arch));
    origins["backend"] = "the stated arch";
  } else if (!facts.backend && !request_.runtime.hip_library.empty()) {
    facts.backend = Backend::hip;
    origins["backend"] = "the tests load " + printable(request_.runtime.hip_library.string());
  } else if (!facts.backend && request_.runtime.has_cuda) {
    facts.backend = Backend::cuda;
    origins["backend"] = "the tests are linked with CUDA";
  }
}

bool Detector::learn(std::string_view fact) {
  const Known before = known_facts(device_.facts);
  const bool is_unknown = std::ranges::count(before, std::pair(fact, false)) > 0;
  if (!is_unknown || device_.origins.contains(fact)) return false;
  const bool needs_devices = fact == "arch" || fact == "gpus" || fact == "memory";
  look(needs_devices ? Depth::devices : Depth::version);
  return known_facts(device_.facts) != before;
}

void Detector::look(Depth depth) {
  const auto& backend = device_.facts.backend;
  if (backend == Backend::cpu) {
    leave_unknown({"arch", "rocm", "cuda", "gpus", "memory"}, "the backend is cpu");
    return;
  }
  if (is_hip_on_cuda()) leave_unknown({"arch", "rocm"}, "HIP runs on an NVIDIA GPU here");
  const auto runtime = [&] { return is_hip_on_cuda() ? Backend::cuda : *backend; };
  const ProbeReport report = backend ? ask(runtime(), depth) : find_backend(depth);
  if (!backend) {
    leave_unknown({"backend", "arch", "rocm", "cuda", "gpus", "memory"}, report.problem);
    return;
  }
  take_version(runtime(), report);
  if (depth == Depth::devices) take_devices(runtime(), report);
}

ProbeReport Detector::ask(Backend backend, Depth depth) {
  ProbeRequest probe{.backend = backend, .start = depth == Depth::devices};
  if (backend == Backend::hip && !request_.runtime.hip_library.empty()) {
    probe.libraries = {request_.runtime.hip_library};
    probe.support = request_.runtime.support_libraries;
  } else {
    probe.libraries = installed_runtimes(backend);
  }
  return prober_.ask(probe);
}

// A runtime that is installed settles the backend, whether or not it works or finds a GPU.
ProbeReport Detector::find_backend(Depth depth) {
  // Distributions install HIP as a dependency of other packages, on NVIDIA machines too.
  if (!chosen_hip() && lacks_amd_driver()) {
    if (ProbeReport report = ask(Backend::cuda, depth); !report.version.empty()) {
      device_.facts.backend = Backend::cuda;
      device_.origins["backend"] = report.library + " is installed, and AMD's driver is not";
      return report;
    }
  }
  for (const Backend backend : {Backend::hip, Backend::cuda}) {
    ProbeReport report = ask(backend, depth);
    if (!report.library.empty()) {
      device_.facts.backend = backend;
      device_.origins["backend"] = report.library + " is installed";
    }
    if (!report.library.empty() || !report.complete) return report;
  }
  return {.problem = "neither a HIP runtime nor a CUDA driver is found"};
}

void Detector::take_version(Backend runtime, const ProbeReport& report) {
  const bool is_hip = runtime == Backend::hip;
  const std::string fact = is_hip ? "rocm" : "cuda";
  auto& version = is_hip ? device_.facts.rocm : device_.facts.cuda;
  if (!version && !report.version.empty()) {
    version = Version::parse(report.version);
    device_.origins[fact] = report.version_origin;
  }
  leave_unknown({fact}, report.version_origin.empty() ? report.problem : report.version_origin);
  leave_unknown({is_hip ? "cuda" : "rocm"}, fmt::format("the backend is {}", name_of(runtime)));
}

void Detector::take_devices(Backend runtime, const ProbeReport& report) {
  Facts& facts = device_.facts;
  const auto& gpus = report.gpus;
  if (gpus.empty()) {
    leave_unknown({"arch", "gpus", "memory"}, report.problem);
    return;
  }
  // A process that holds HIP gives HIP's current device, which is no index among CUDA's.
  const bool holds_another = runtime == Backend::cuda && !request_.runtime.hip_library.empty();
  const auto chosen =
      request_.index || holds_another ? request_.index : request_.runtime.current_device;
  const auto index = static_cast<std::size_t>(chosen.value_or(0));
  const ProbedGpu* gpu = index < gpus.size() ? &gpus[index] : nullptr;
  const std::string origin = fmt::format("device {} of {}", index, report.library);
  if (gpu == nullptr) {
    leave_unknown({"arch", "memory"},
                  fmt::format("there is no device {} among the {} visible", index, gpus.size()));
  }
  if (facts.arch && (gpu == nullptr || arch_name_of(*gpu) != facts.arch->name)) {
    leave_unknown({"gpus", "memory"},
                  fmt::format("{} is not the stated {}", origin, facts.arch->name));
    return;
  }
  if (!facts.gpus) {
    facts.gpus = gpus.size();
    device_.origins["gpus"] = "visible to " + report.library;
  }
  if (gpu == nullptr) return;
  if (!facts.memory && gpu->memory > 0) {
    facts.memory = gpu->memory;
    device_.origins["memory"] = origin;
  }
  leave_unknown({"memory"}, origin + " gives no memory size");
  if (!device_.origins.contains("arch")) take_arch(*gpu, origin);
  if (const auto note = mixed_arch_note(gpus); note && !chosen) device_.notes.push_back(*note);
  if (const auto overrides = override_settings(); runtime == Backend::hip && !overrides.empty()) {
    device_.notes.push_back(
        fmt::format("under {}, the arch that HIP reports may not be the GPU's own",
                    fmt::join(overrides, ", ")));
  }
}

void Detector::take_arch(const ProbedGpu& gpu, const std::string& origin) {
  try {
    const Arch arch = Arch::parse(gpu.arch);
    if (backend_of(arch) != device_.facts.backend) throw InputError("another backend's arch");
    device_.facts.arch = arch;
    device_.origins["arch"] = origin;
  } catch (const InputError&) {
    leave_unknown({"arch"},
                  gpu.arch.empty()
                      ? origin + " names no arch, as with HIP on an NVIDIA GPU"
                      : fmt::format("{} has the unreadable arch {}", origin, quote(gpu.arch)));
  }
}

// A fact that has an origin or a reason keeps it.
void Detector::leave_unknown(std::initializer_list<std::string_view> facts,
                             const std::string& reason) {
  for (const std::string_view fact : facts) device_.origins.emplace(fact, reason);
}

// There HIP is only headers over CUDA, and an installed HIP runtime would describe another GPU.
bool Detector::is_hip_on_cuda() const {
  return device_.facts.backend == Backend::hip && request_.runtime.has_cuda &&
         request_.runtime.hip_library.empty();
}

}  // namespace skipbook
