#include "core/facts/facts.h"

#include <fmt/format.h>

#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

constexpr std::array<std::string_view, 3> backend_names{"hip", "cuda", "cpu"};
constexpr std::array<std::string_view, 3> os_names{"linux", "windows", "wsl"};

// Projects and labels are typed in manifests, variables and URLs alike, so case does not count.
std::string parse_tag(std::string_view kind, std::string_view text) {
  std::string tag = lowercase(trim(text));
  if (tag.empty() || tag.size() > 200 ||
      tag.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-/=") != std::string::npos) {
    throw InputError(fmt::format(
        "{} is not a {}; use up to 200 letters, digits and _ . - / =", quote(text), kind));
  }
  return tag;
}

}  // namespace

Backend parse_backend(std::string_view text) {
  if (lowercase(trim(text)) == "rocm") return Backend::hip;
  return static_cast<Backend>(parse_choice("backend", text, backend_names));
}

Os parse_os(std::string_view text) { return static_cast<Os>(parse_choice("os", text, os_names)); }
std::string parse_project(std::string_view text) { return parse_tag("project name", text); }
std::string parse_label(std::string_view text) { return parse_tag("label", text); }

std::vector<std::string> parse_labels(std::string_view text) {
  std::vector<std::string> labels;
  for (const std::string_view label : split(text, ',')) {
    if (!label.empty()) labels.push_back(parse_label(label));
  }
  return labels;
}

std::string_view name_of(Backend backend) { return backend_names.at(static_cast<int>(backend)); }
std::string_view name_of(Os os) { return os_names.at(static_cast<int>(os)); }
Backend backend_of(const Arch& arch) { return arch.is_cuda() ? Backend::cuda : Backend::hip; }

std::string describe(const Facts& facts) {
  std::string text(facts.backend ? name_of(*facts.backend) : "unknown backend");
  if (facts.arch) text += " " + facts.arch->text();
  if (facts.rocm) text += ", ROCm " + facts.rocm->text();
  if (facts.cuda) text += ", CUDA " + facts.cuda->text();
  return text;
}

}  // namespace skipbook
