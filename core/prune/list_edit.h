// Deletes rules from a list that has a dash for each, with the comments that are only about them.
#pragma once

#include <vector>

#include "core/prune/yaml_text.h"

namespace skipbook {

// The lines of one item.
struct ItemLines {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t dash = 0;  // its column, from 0
};

// Throws CannotEdit.
ItemLines lines_of_item(const YamlText& text, const YamlNode& map);

// `deleted` is in order. A comment above a rule may head the rules after it too, so it goes only
// with all of them: those up to the next blank line and comment, or to the end of the list.
std::vector<TextEdit> erase_items(const YamlText& text, const std::vector<ItemLines>& deleted);

}  // namespace skipbook
