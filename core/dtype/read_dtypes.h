#pragma once

#include <map>
#include <string>

#include "core/dtype/dtype.h"
#include "core/facts/test.h"

namespace skipbook {

// A manifest's own spellings, such as `unsigned short` for bf16. They beat the built-in ones.
using DtypeAliases = std::map<std::string, Dtype>;

// The dtypes that a test's name and parameters show as whole tokens. Empty means unknown.
// A false dtype is worse than a missed one.
DtypeSet read_dtypes(const TestView& test, const DtypeAliases& aliases = {});

}  // namespace skipbook
