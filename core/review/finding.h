#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/rules/rule.h"

namespace skipbook {

// Something that `check` has to say about a valid rule.
struct Finding {
  enum class Level : std::uint8_t { error, warning };

  const Rule* rule;
  Level level;
  std::string_view kind;  // as docs/reviewing.md lists them
  std::string message;    // safe to print
};

}  // namespace skipbook
