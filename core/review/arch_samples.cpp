#include "core/review/arch_samples.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace skipbook {
namespace {

// Every name that has the form of an arch, and a variant of each named one.
std::vector<std::string> possible_names(const std::set<std::string>& named,
                                        std::span<const ArchPattern> patterns) {
  std::vector<std::string> names;
  for (int major = 6; major < 60; ++major) {
    for (int rest = 0; rest < 0x100; ++rest)
      names.push_back(fmt::format("gfx{}{:02x}", major, rest));
  }
  for (int number = 30; number < 300; ++number) names.push_back(fmt::format("sm_{}", number));
  std::set<std::string> variants{"-variant"};
  for (const ArchPattern& pattern : patterns) {
    std::string text = pattern.text();
    std::ranges::replace_if(text, [](char c) { return c == '*' || c == '?'; }, '0');
    if (const auto hyphen = text.find('-'); hyphen != std::string::npos) {
      variants.insert(text.substr(hyphen));
      names.push_back(text);
    }
  }
  for (const std::string& name : named) {
    for (const std::string& variant : variants) names.push_back(name + variant);
  }
  return names;
}

}  // namespace

std::vector<ArchPattern> arch_patterns(std::span<const Rule* const> rules) {
  std::set<std::string> texts;
  const auto add = [&](const Conditions& conditions) {
    for (const ArchPattern& pattern : conditions.arch) {
      const std::string text = pattern.text();
      texts.insert(text.substr(0, text.find(':')));
    }
  };
  for (const Rule* rule : rules) {
    add(rule->when);
    std::ranges::for_each(rule->unless, add);
  }
  std::vector<ArchPattern> patterns;
  patterns.reserve(texts.size());
  for (const std::string& text : texts) patterns.push_back(ArchPattern::parse(text));
  return patterns;
}

std::vector<Facts> arch_samples(std::span<const Rule* const> rules, const Facts& stated) {
  if (stated.arch) return {stated};
  std::vector<Facts> samples;
  const auto add = [&](Backend backend, std::optional<Arch> arch) {
    if (stated.backend.value_or(backend) != backend) return;
    samples.push_back(stated);
    samples.back().backend = backend;
    samples.back().arch = std::move(arch);
  };

  std::vector<ArchPattern> patterns = arch_patterns(rules);
  std::set<std::string> named;
  for (const ArchPattern& pattern : patterns) {
    for (const Arch& arch : pattern.known_archs()) named.insert(arch.name);
  }
  std::vector<std::string> oldest_first(named.begin(), named.end());
  std::ranges::stable_sort(oldest_first, {}, [](const std::string& name) { return name.size(); });
  for (std::string& name : oldest_first) {
    const Arch arch{.name = std::move(name)};
    add(backend_of(arch), arch);
  }

  std::erase_if(patterns, [](const ArchPattern& pattern) { return pattern.is_exact(); });
  std::set<std::vector<Truth>> seen;
  std::vector<Truth> answers;
  for (std::string& name : possible_names(named, patterns)) {
    if (named.contains(name)) continue;
    const Arch arch{.name = std::move(name)};
    answers = {truth_of(arch.is_cuda())};
    for (const ArchPattern& pattern : patterns) answers.push_back(pattern.matches(arch));
    if (!seen.contains(answers) && is_arch_name(arch.name)) {
      seen.insert(answers);
      add(backend_of(arch), arch);
    }
  }
  add(Backend::cpu, std::nullopt);
  return samples;
}

}  // namespace skipbook
