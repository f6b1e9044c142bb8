#include "core/match/glob_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <unordered_map>

#include "core/match/subsequence_tree.h"

namespace skipbook {
namespace {

// The lengths that a piece may have. The shorter it is, the more texts hold it by chance.
constexpr std::array<std::size_t, 5> piece_lengths{4, 6, 8, 16, 32};
constexpr std::array<std::uint64_t, 5> piece_weights{16, 6, 4, 3, 2};
// A piece that more globs than this share tells too little.
constexpr std::uint32_t largest_crowd = 64;

template <class Word>
std::uint64_t load(const char* at) {
  Word word;
  std::memcpy(&word, at, sizeof word);
  return word;
}

constexpr std::uint64_t mix(std::uint64_t x) { return x * 0x9e3779b97f4a7c15; }

// Only the high half is well mixed. A collision costs a try, never a wrong answer.
std::uint32_t hash_piece(const char* at, std::size_t length) {
  std::uint64_t x = length;
  if (length < 8) {
    x += load<std::uint32_t>(at) << 32U | load<std::uint32_t>(at + length - 4);
  } else {
    for (std::size_t i = 0; i < length; i += 8) {
      x = std::rotl(mix(x ^ load<std::uint64_t>(at + i)), 29);
    }
  }
  return static_cast<std::uint32_t>(mix(x) >> 32U);
}

std::uint32_t hash_lead(const char* at, std::size_t kind) {
  return hash_piece(at, piece_lengths[kind] >= 8 ? 8 : 4);
}

// Calls `visit(at, index into piece_lengths)` for the longest pieces of each run of literal text.
void for_each_piece(std::string_view pattern, auto visit) {
  while (!pattern.empty()) {
    const auto* end = std::ranges::find_if(pattern, [](char c) { return c == '*' || c == '?'; });
    const std::string_view run(pattern.begin(), end);
    pattern.remove_prefix(std::min(pattern.size(), run.size() + 1));
    if (run.size() < piece_lengths.front()) continue;
    const auto kind =
        std::ranges::upper_bound(piece_lengths, run.size()) - piece_lengths.begin() - 1;
    for (std::size_t i = 0; i + piece_lengths[kind] <= run.size(); ++i) visit(&run[i], kind);
  }
}

// How many bytes both texts start with, rounded down to whole words.
std::size_t shared_start(std::string_view a, std::string_view b) {
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t size = 0;
  while (size + 8 <= most && load<std::uint64_t>(&a[size]) == load<std::uint64_t>(&b[size]))
    size += 8;
  return size;
}

// An array addressed by a hash.
template <class T>
class Slots {
 public:
  explicit Slots(std::size_t least = 1) : slots_(std::bit_ceil(least)), mask_(slots_.size() - 1) {}
  T& operator[](std::uint32_t hash) { return slots_[hash & mask_]; }

 private:
  std::vector<T> slots_;
  std::size_t mask_;
};

// By the first bytes of a piece, the lengths of the pieces that start so. With it, one pass over a
// text serves several lengths, and most positions cost one look.
template <class Word>
class Leads {
 public:
  void add(const char* piece, std::size_t kind, std::size_t patterns) {
    if (!used_) kinds_ = Slots<std::uint8_t>(std::min<std::size_t>(patterns * 256, 1U << 18U));
    used_ = true;
    kinds_at(piece) |= static_cast<std::uint8_t>(1U << kind);
  }

  // Calls `visit(at, length)` wherever a piece may be. The first `known` bytes are those of the
  // last text, and are not read again.
  void scan(std::string_view text, std::size_t known, auto visit) {
    if (!used_) return;
    const std::size_t first = std::max(known + 1, sizeof(Word)) - sizeof(Word);
    while (!places_.empty() && places_.back() >= first) places_.pop_back();
    for (std::size_t i = first; i + sizeof(Word) <= text.size(); ++i) {
      if (kinds_at(&text[i]) != 0) places_.push_back(i);
    }
    for (const std::size_t i : places_) {
      for (unsigned kinds = kinds_at(&text[i]); kinds != 0; kinds &= kinds - 1) {
        const std::size_t length = piece_lengths[std::countr_zero(kinds)];
        if (i + length <= text.size()) visit(&text[i], length);
      }
    }
  }

 private:
  std::uint8_t& kinds_at(const char* at) {
    return kinds_[static_cast<std::uint32_t>(mix(load<Word>(at)) >> 46U)];
  }

  Slots<std::uint8_t> kinds_;
  bool used_ = false;
  std::vector<std::size_t> places_;  // where the last text holds a lead, in order
};

}  // namespace

class GlobIndex::Tables {
 public:
  explicit Tables(const std::vector<Item>& items) {
    std::unordered_map<std::string_view, std::size_t> seen;
    for (const Item& item : items) {
      if (item.glob->is_literal()) {
        literals_[item.glob->text()].push_back(item.value);
        continue;
      }
      const auto [at, is_new] = seen.try_emplace(item.glob->text(), patterns_.size());
      if (is_new) patterns_.push_back({.glob = item.glob});
      patterns_[at->second].values.push_back(item.value);
    }
    file_patterns();
  }

  std::span<const std::uint32_t> find(std::string_view text) {
    found_.clear();
    ++search_;
    if (!literals_.empty()) {
      if (const auto at = literals_.find(text); at != literals_.end()) found_ = at->second;
    }
    for (const std::uint32_t index : without_piece_.candidates(text))
      try_pattern(patterns_[index], text);
    const auto try_piece = [&](const char* at, std::size_t length) {
      try_shelf(hash_piece(at, length), text);
    };
    const std::size_t known = shared_start(text, last_text_);
    last_text_ = text;
    long_leads_.scan(text, known, try_piece);
    medium_leads_.scan(text, known, try_piece);
    return found_;
  }

 private:
  struct Pattern {
    const Glob* glob;
    std::vector<std::uint32_t> values;
  };
  // The patterns filed under one piece.
  struct Shelf {
    std::uint32_t hash = 0;
    std::uint32_t next = 0;  // another shelf in the same slot, plus one
    std::uint64_t last_search = 0;
    std::vector<const Pattern*> filed;
  };

  void file_patterns() {
    std::size_t bytes = 0;
    for (const Pattern& pattern : patterns_) bytes += pattern.glob->text().size();
    Slots<std::uint32_t> counts(std::min<std::size_t>(bytes, 1U << 22U));
    Slots<std::uint32_t> lead_counts = counts;
    for (const Pattern& pattern : patterns_) {
      for_each_piece(pattern.glob->text(), [&](const char* at, std::size_t kind) {
        ++counts[hash_piece(at, piece_lengths[kind])];
        ++lead_counts[hash_lead(at, kind)];
      });
    }
    first_shelf_ = Slots<std::uint32_t>(patterns_.size() * 8);
    for (const Pattern& pattern : patterns_) {
      const char* best = nullptr;
      std::size_t best_kind = 0;
      std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
      for_each_piece(pattern.glob->text(), [&](const char* at, std::size_t kind) {
        const std::uint32_t crowd = counts[hash_piece(at, piece_lengths[kind])];
        // A start that many globs have is one that many texts have, and each costs a look.
        const std::uint64_t cost = crowd * piece_weights[kind] + lead_counts[hash_lead(at, kind)];
        if (crowd <= largest_crowd && cost <= lowest)
          std::tie(lowest, best, best_kind) = std::tuple(cost, at, kind);
      });
      if (best != nullptr) {
        file_under(pattern, best, best_kind);
      } else {
        without_piece_.add(pattern.glob->text(),
                           static_cast<std::uint32_t>(&pattern - patterns_.data()));
      }
    }
  }

  void file_under(const Pattern& pattern, const char* piece, std::size_t kind) {
    const std::size_t length = piece_lengths[kind];
    if (length >= 8) {
      long_leads_.add(piece, kind, patterns_.size());
    } else {
      medium_leads_.add(piece, kind, patterns_.size());
    }
    const std::uint32_t hash = hash_piece(piece, length);
    if (shelf_of(hash) == nullptr) {
      shelves_.push_back({.hash = hash, .next = first_shelf_[hash]});
      first_shelf_[hash] = static_cast<std::uint32_t>(shelves_.size());
    }
    shelf_of(hash)->filed.push_back(&pattern);
  }

  Shelf* shelf_of(std::uint32_t hash) {
    for (std::uint32_t at = first_shelf_[hash]; at != 0; at = shelves_[at - 1].next) {
      if (shelves_[at - 1].hash == hash) return &shelves_[at - 1];
    }
    return nullptr;
  }

  void try_shelf(std::uint32_t hash, std::string_view text) {
    Shelf* shelf = shelf_of(hash);
    if (shelf == nullptr || shelf->last_search == search_) return;
    shelf->last_search = search_;
    for (const Pattern* pattern : shelf->filed) try_pattern(*pattern, text);
  }

  void try_pattern(const Pattern& pattern, std::string_view text) {
    if (!pattern.glob->matches(text)) return;
    found_.insert(found_.end(), pattern.values.begin(), pattern.values.end());
  }

  std::unordered_map<std::string_view, std::vector<std::uint32_t>> literals_;
  std::vector<Pattern> patterns_;
  SubsequenceTree without_piece_;
  std::vector<Shelf> shelves_;
  Slots<std::uint32_t> first_shelf_;  // a position in shelves_, plus one
  Leads<std::uint64_t> long_leads_;
  Leads<std::uint32_t> medium_leads_;
  std::string last_text_;  // tests come suite by suite, so most of a name is that of the last
  std::uint64_t search_ = 0;
  std::vector<std::uint32_t> found_;
};

GlobIndex::GlobIndex(const std::vector<Item>& items) : tables_(std::make_unique<Tables>(items)) {}
GlobIndex::GlobIndex(GlobIndex&&) noexcept = default;
GlobIndex& GlobIndex::operator=(GlobIndex&&) noexcept = default;
GlobIndex::~GlobIndex() = default;

std::span<const std::uint32_t> GlobIndex::find(std::string_view text) {
  return tables_->find(text);
}

}  // namespace skipbook
