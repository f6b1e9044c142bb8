#include "core/import/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <utility>

#include "core/import/gather.h"
#include "core/import/narrow.h"
#include "core/manifest/load.h"
#include "core/manifest/write.h"

namespace skipbook {
namespace {

void stop_at_problems(const SourceText& source) {
  if (source.reports() > 0) throw ManifestError(source.problems());
}

// Comments become reasons, so they must be sound text too.
void check_encoding(SourceText& source) {
  namespace utf = boost::locale::utf;
  const std::string_view content = source.content();
  std::uint32_t line = 1;
  for (auto next = content.begin(); next != content.end();) {  // NOLINT(*-qualified-auto)
    const utf::code_point point = utf::utf_traits<char>::decode(next, content.end());
    if (point == 0 || point == utf::illegal || point == utf::incomplete) {
      return source.report({line, 1}, "this is not UTF-8 text; save the file as UTF-8");
    }
    if (point == '\n') ++line;
  }
}

// Why a manifest cannot hold this entry; empty if it can.
std::string why_refused(const SkipList::Entry& entry, Backend backend) {
  for (const ArchPattern& arch : entry.scope.arch) {
    if (arch.backend() == backend) continue;
    return fmt::format("{} is no arch of the backend {}", arch.text(), name_of(backend));
  }
  // The loader judges which patterns cover every test. One with a letter in it never does.
  if (entry.test.text().find_first_not_of("*?.") != std::string::npos) return "";
  Rule rule = rule_of(entry);
  rule.reason = rule.issue = untracked_issue;
  try {
    parse_manifests({{"import.yaml", write_manifest(backend, "", {&rule, 1})}});
  } catch (const ManifestError&) {
    return "it covers every test on every device; give --arch or --labels";
  }
  return "";
}

void leave_out_refused(SkipList& list, Backend backend) {
  std::erase_if(list.entries, [&](const SkipList::Entry& entry) {
    const std::string why = why_refused(entry, backend);
    if (!why.empty()) list.leave_out(entry.line, entry.test.text(), why);
    return !why.empty();
  });
}

}  // namespace

Imported import_list(const ImportFormat& format, SourceText& source, const ImportOptions& options) {
  check_encoding(source);
  stop_at_problems(source);
  SkipList list = format.read(source);
  stop_at_problems(source);
  narrow(list, options.limit);
  leave_out_refused(list, options.backend);

  std::vector<Rule> rules = gather_rules(std::move(list.entries));
  Imported imported{.rules = rules.size(), .notes = std::move(list.notes)};
  for (Rule& rule : rules) {
    if (rule.reason.empty()) rule.reason = options.reason;
    if (rule.issue.empty()) rule.issue = options.issue;
    imported.patterns += rule.when.test.size();
  }
  imported.manifest = write_manifest(options.backend, options.project, rules);
  if (imported.manifest.size() > max_manifest_bytes) {
    throw InputError(fmt::format("the manifest would be over the limit of {} MiB; split the list",
                                 max_manifest_bytes / mebibyte));
  }
  // An alias brings the same line up more than once.
  std::ranges::sort(imported.notes);
  imported.notes.erase(std::ranges::unique(imported.notes).begin(), imported.notes.end());
  return imported;
}

}  // namespace skipbook
