#include "client/upload/run_device.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "client/device/detector.h"
#include "client/os/system.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

using Labels = std::vector<std::string>;

std::uint64_t parse_amount(std::string_view text) {
  const auto amount = parse_count(text);
  if (!amount) throw InputError(fmt::format("{} is not a whole number", quote(text)));
  return *amount;
}

// Each takes what `more` adds to `fact`, and returns false if the two cannot both be true.
bool merge(Arch& fact, const Arch& more) {
  if (fact.name != more.name) return false;
  return std::ranges::all_of(more.features, [&](const auto& feature) {
    return fact.features.insert(feature).first->second == feature.second;
  });
}
bool merge(Version& fact, const Version& more) {
  const auto [mine, theirs] = std::ranges::mismatch(fact.parts, more.parts);
  if (mine != fact.parts.end()) return theirs == more.parts.end();
  fact = more;
  return true;
}
bool merge(Labels& fact, const Labels& more) {
  return more.empty() || std::set(fact.begin(), fact.end()) == std::set(more.begin(), more.end());
}
bool merge(auto& fact, const auto& more) { return fact == more; }

std::string text_of(const auto& fact) {
  if constexpr (requires { fact.text(); }) {
    return fact.text();
  } else if constexpr (requires { name_of(fact); }) {
    return std::string(name_of(fact));
  } else if constexpr (requires { fact.begin(); }) {
    return fmt::format("{}", fmt::join(fact, ","));
  } else {
    return std::to_string(fact);
  }
}

// Returns the first contradiction, or an empty text.
std::string merge_facts(Facts& facts, const Facts& more) {
  std::string contradiction;
  const auto take = [&](std::string_view name, auto& fact, const auto& other) {
    if (!fact) {
      fact = other;
    } else if (other && contradiction.empty() && !merge(*fact, *other)) {
      contradiction = fmt::format("it ran with {} {}, but a flag or variable states {}", name,
                                  quote(text_of(*fact)), quote(text_of(*other)));
    }
  };
  take("arch", facts.arch, more.arch);
  take("backend", facts.backend, more.backend);
  take("rocm", facts.rocm, more.rocm);
  take("cuda", facts.cuda, more.cuda);
  take("os", facts.os, more.os);
  take("gpus", facts.gpus, more.gpus);
  take("memory", facts.memory, more.memory);
  take("labels", facts.labels, more.labels);
  return contradiction;
}

Facts detect(std::optional<Backend> backend, std::optional<int> index) {
  Detector detector({.stated = {.backend = backend}, .index = index});
  detector.learn_all();
  return detector.device().facts;
}

}  // namespace

Facts recorded_facts(const Properties& properties) {
  Facts facts;
  const auto read = [&](std::string_view name, auto& fact, const auto& parse) {
    if (const auto text = property(properties, name); !text.empty()) fact = parse(text);
  };
  read("skipbook_backend", facts.backend, parse_backend);
  read("skipbook_arch", facts.arch, Arch::parse);
  read("skipbook_rocm", facts.rocm, Version::parse);
  read("skipbook_cuda", facts.cuda, Version::parse);
  read("skipbook_os", facts.os, parse_os);
  read("skipbook_gpus", facts.gpus, parse_amount);
  read("skipbook_memory", facts.memory, parse_amount);
  read("skipbook_labels", facts.labels, parse_labels);
  if (facts.arch && !facts.backend) facts.backend = backend_of(*facts.arch);
  return facts;
}

Facts with_stated(Facts recorded, const Facts& stated) {
  if (recorded.labels && recorded.labels->empty()) recorded.labels.reset();
  if (const std::string contradiction = merge_facts(recorded, stated); !contradiction.empty()) {
    throw InputError(contradiction);
  }
  return recorded;
}

Facts LocalDevice::complete(Facts known, bool needs_arch) {
  if (!known.os) known.os = current_os();
  if (known.backend == Backend::cpu) return known;
  if (!known.arch || !(known.rocm || known.cuda) || !known.gpus || !known.memory) {
    auto local = detected_.find(known.backend);
    if (local == detected_.end())
      local = detected_.emplace(known.backend, detect(known.backend, index_)).first;
    if (Facts merged = known; local->second.arch && merge_facts(merged, local->second).empty())
      known = merged;
  }
  if (!known.backend || (needs_arch && !known.arch)) {
    throw InputError(
        "it does not say which device it ran on, and none that fits is found here; give --arch, or "
        "--backend cpu");
  }
  return known;
}

}  // namespace skipbook
