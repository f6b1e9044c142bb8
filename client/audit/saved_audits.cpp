#include "client/audit/saved_audits.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"

namespace skipbook {

Evidence read_audits(const std::vector<std::string>& paths, const std::string& project) {
  std::vector<Audit> audits;
  for (const std::string& path : paths) {
    const bool is_input = path == "-";
    const std::string origin = is_input ? "standard input" : printable(path);
    Audit audit = parse_audit(
        is_input ? read_standard_input(max_audit_bytes) : read_file(path, max_audit_bytes), origin);
    if (!project.empty() && audit.project != project) {
      throw InputError(fmt::format("{} is not an audit of the project {}", origin, quote(project)));
    }
    audits.push_back(std::move(audit));
  }
  return combine(std::move(audits));
}

}  // namespace skipbook
