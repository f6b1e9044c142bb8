#include "core/prune/manifest_edit.h"

#include <algorithm>

#include "core/manifest/write.h"
#include "core/prune/list_edit.h"
#include "core/prune/rule_edit.h"
#include "core/prune/yaml_text.h"

namespace skipbook {
namespace {

using Positions = std::vector<std::size_t>;

class ManifestEditor {
 public:
  ManifestEditor(const ManifestFile& file, std::span<const RuleEdit> rules, Refusals& refusals)
      : file_(file), rules_(rules), refusals_(refusals), text_(file.content), edits_(rules.size()) {
    SourceText source(file.name, file.content);
    yaml_ = parse_yaml(source);
    for (const YamlNode* document : yaml_.documents) {
      const auto skips = std::ranges::find_if(
          document->entries, [](auto& entry) { return entry.key->text == "skips"; });
      for (const YamlNode* item : skips->value->items) items_.push_back({&*skips, item});
    }
  }

  std::vector<TextEdit> edit() {
    Positions wanted;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (rules_[i].narrowing == nullptr || refusals_.contains(rules_[i].rule)) continue;
      try {
        edits_[i] = edits_for(items_.at(i), *rules_[i].narrowing);
        wanted.push_back(i);
      } catch (const CannotEdit& error) {
        refusals_[rules_[i].rule] = error.what();
      }
    }
    if (!wanted.empty()) accept(wanted);
    return edits_of(accepted_);
  }

 private:
  struct Item {
    const YamlNode::Entry* skips;
    const YamlNode* map;
  };

  std::vector<TextEdit> edits_for(const Item& item, const Narrowing& narrowing) const {
    if (is_utf16_) {
      throw CannotEdit("its file is UTF-16; save it as UTF-8");
    }
    const YamlNode& list = *item.skips->value;
    if (text_.is_alias(*item.skips) || text_.offset(item.map->begin) < text_.offset(list.begin)) {
      throw CannotEdit("it is an alias, or part of one");
    }
    text_.check_unshared(list);
    if (narrowing.rules.empty()) {
      text_.check_all_unshared(*item.map);
      if (list.flow) return {text_.erase_flow_item(*item.map)};
      text_.dash_before(*item.map);  // it refuses an alias
      return {};                     // what goes with it depends on its neighbours
    }
    auto edits = edit_rule(text_, *item.map, narrowing.old_rule(), narrowing.rules.front());
    for (const Rule& rule : std::span(narrowing.rules).subspan(1)) {
      if (list.flow) throw CannotEdit("it must be split; write `skips` with a dash for each rule");
      const ItemLines lines = lines_of_item(text_, *item.map);
      edits.push_back(text_.insert_after(lines.last, "\n" + write_rule(rule, lines.dash)));
    }
    return edits;
  }

  std::vector<TextEdit> edits_of(const Positions& positions) const {
    std::vector<TextEdit> edits;
    std::map<const YamlNode::Entry*, std::vector<ItemLines>> deleted;
    for (const std::size_t i : positions) {
      edits.insert(edits.end(), edits_[i].begin(), edits_[i].end());
      if (!rules_[i].narrowing->rules.empty() || items_[i].skips->value->flow) continue;
      deleted[items_[i].skips].push_back(lines_of_item(text_, *items_[i].map));
    }
    for (const auto& [skips, items] : deleted) {
      std::ranges::move(erase_items(text_, items), std::back_inserter(edits));
      if (items.size() < skips->value->items.size()) continue;
      edits.push_back({text_.past_colon(*skips->key), text_.past_colon(*skips->key), " []"});
    }
    return text_.ordered(std::move(edits));
  }

  bool reads_back(const Positions& positions) const {
    RuleSet loaded;
    try {
      loaded = parse_manifests({{file_.name, apply_edits(file_.content, edits_of(positions))}});
    } catch (const InputError&) {
      return false;
    } catch (const CannotEdit&) {
      return false;
    }
    std::vector<const Rule*> expected;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (!std::ranges::binary_search(positions, i)) {
        expected.push_back(rules_[i].rule);
        continue;
      }
      for (const Rule& rule : rules_[i].narrowing->rules) expected.push_back(&rule);
    }
    return std::ranges::equal(expected, loaded.rules, [](const Rule* meant, const Rule& read) {
      return content_of(*meant) == content_of(read) &&
             (!meant->id_is_stated || meant->id == read.id);
    });
  }

  // All at once if that reads back, else by halves.
  void accept(std::span<const std::size_t> positions) {
    Positions all = accepted_;
    all.insert(all.end(), positions.begin(), positions.end());
    if (reads_back(all)) {
      accepted_ = std::move(all);
    } else if (positions.size() == 1) {
      refusals_[rules_[positions.front()].rule] =
          "as it is written, the edit would not read back as meant; edit it by hand";
    } else {
      accept(positions.first(positions.size() / 2));
      accept(positions.subspan(positions.size() / 2));
    }
  }

  const ManifestFile& file_;
  std::span<const RuleEdit> rules_;
  Refusals& refusals_;
  bool is_utf16_ = file_.content.find('\0') != std::string::npos;
  YamlText text_;
  YamlFile yaml_;
  std::vector<Item> items_;                   // for each rule
  std::vector<std::vector<TextEdit>> edits_;  // likewise
  Positions accepted_;
};

}  // namespace

std::vector<TextEdit> edit_manifest(const ManifestFile& file, std::span<const RuleEdit> rules,
                                    Refusals& refusals) {
  return ManifestEditor(file, rules, refusals).edit();
}

}  // namespace skipbook
