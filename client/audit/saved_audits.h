#pragma once

#include <string>
#include <vector>

#include "core/evidence/evidence.h"

namespace skipbook {

// What the files that `audit --json` wrote say together; `-` is standard input. They must be of
// `project`, unless that is empty. Throws InputError.
Evidence read_audits(const std::vector<std::string>& paths, const std::string& project);

}  // namespace skipbook
