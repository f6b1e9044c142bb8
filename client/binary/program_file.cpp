#include "client/binary/program_file.h"

#include <fstream>
#include <functional>
#include <set>

#include "client/os/program_kind.h"
#include "core/base/file.h"

namespace skipbook {
namespace {

namespace fs = std::filesystem;

// Where the first `most` marks in a compiled program end.
std::vector<std::streamoff> find_marks(const fs::path& path, std::string_view mark,
                                       std::size_t most) {
  std::vector<std::streamoff> ends;
  if (program_kind(path) != ProgramKind::compiled) return ends;
  const std::boyer_moore_horspool_searcher search(mark.begin(), mark.end());
  std::ifstream in(path, std::ios::binary);
  const auto kept = std::ssize(mark) - 1;
  std::string window(kept + mebibyte, '\0');
  for (std::streamoff start = -kept; in; start += std::streamoff{mebibyte}) {
    const auto filled = window.begin() + kept + in.read(&window[kept], mebibyte).gcount();
    for (auto found = search(window.begin(), filled); found.first != filled;
         found = search(found.second, filled)) {
      ends.push_back(start + (found.second - window.begin()));
      if (ends.size() == most) return ends;
    }
    window.replace(0, kept, window, mebibyte, kept);
  }
  return ends;
}

// One for each copy of the plugin; see the end of skipbook_plugin.cpp.
std::vector<SettingTexts> marked_settings(const fs::path& path) {
  using namespace std::string_view_literals;
  constexpr std::size_t most_copies = 100;
  std::vector<SettingTexts> copies;
  for (const std::streamoff start : find_marks(path, "skipbook-built-in\0"sv, most_copies)) {
    std::ifstream in(path, std::ios::binary);
    in.seekg(start);
    SettingTexts texts;
    for (const char* name : {"source", "project", "backend"}) std::getline(in, texts[name], '\0');
    if (std::string end; std::getline(in, end, '\0') && end == "end") copies.push_back(texts);
  }
  return copies;
}

}  // namespace

bool is_program(const fs::path& path) { return program_kind(path) != ProgramKind::none; }

// Every version of the plugin reads this variable, and its name survives stripping.
bool has_plugin(const fs::path& path) {
  return !find_marks(path, "SKIPBOOK_EXECUTABLE", 1).empty();
}

SettingTexts built_in_settings(const std::vector<std::string>& command) {
  std::set<SettingTexts> found;
  for (const std::string& word : command) {
    if (!is_program(word)) continue;
    std::vector<SettingTexts> copies = marked_settings(word);
    if (const fs::path snapshot = fs::canonical(word) += ".skipbook.json"; fs::exists(snapshot)) {
      if (copies.empty()) copies.emplace_back();
      for (SettingTexts& texts : copies) {
        if (texts["source"].empty()) texts["source"] = snapshot.string();
      }
    }
    found.insert(copies.begin(), copies.end());
  }
  return found.size() == 1 ? *found.begin() : SettingTexts{};
}

}  // namespace skipbook
