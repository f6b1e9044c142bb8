#include "server/evidence/policy.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "server/unix_time.h"

namespace skipbook {

void EvidencePolicy::set_main_branch(std::string_view text) {
  std::string project;
  if (const std::size_t equals = text.rfind('='); equals != std::string_view::npos) {
    project = parse_project(text.substr(0, equals));
    text.remove_prefix(equals + 1);
  }
  if (trim(text).empty()) throw InputError("--main-branch: the branch's name is empty");
  main_branches_[project] = trim(text);
}

std::string EvidencePolicy::why_not_main(const RunHeader& run) const {
  const std::string& main =
      main_branches_.at(main_branches_.contains(run.project) ? run.project : "");
  if (run.pull_request) return "it is of a pull request";
  if (run.branch.empty()) return "its branch is unknown";
  if (run.branch == main) return "";
  return fmt::format("its branch is {}, and the main branch is {}", quote(run.branch), quote(main));
}

UnixMilliseconds EvidencePolicy::oldest_counted(UnixMilliseconds now) const {
  return now - (days * day_ms);
}

}  // namespace skipbook
