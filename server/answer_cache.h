// The replies to /skips that were last asked for, ready to send.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "server/http/response.h"
#include "server/lru.h"

namespace skipbook {

// For any thread.
class AnswerCache {
 public:
  // Stands for the revision's serial in a pinned answer, which never goes stale.
  static constexpr std::uint64_t pinned = 0;

  // Null unless it has an answer that is pinned or was made from the current revision.
  Reply find(const Request& request, std::uint64_t current_serial);

  // Throws HttpError if clients that are slow to read already hold too many answers in memory.
  Reply keep(const Request& request, std::uint64_t serial, Response response);

  struct PackedRules {
    std::uint64_t hash;  // of the plain text
    std::string gzip;
  };
  // Many queries select the same rules, and compressing those is nearly all of an answer's cost.
  // `key` names the selection, and `text` is called only if it has not been compressed lately.
  using Packed = std::shared_ptr<const PackedRules>;
  Packed packed_rules(std::string_view key, const std::function<std::string()>& text);

  // In the cache, or still on their way to a client.
  std::size_t bytes_held() const { return bytes_held_; }

 private:
  struct Entry {
    Reply reply;
    std::uint64_t serial;
  };
  static constexpr std::size_t capacity = std::size_t{32} << 20;

  Lru<Entry>& entries_for(const Request& request) { return request.accepts_gzip ? gzip_ : plain_; }

  std::atomic<std::size_t> bytes_held_ = 0;
  std::mutex mutex_;
  Lru<Entry> plain_{capacity};
  Lru<Entry> gzip_{capacity};
  Lru<Packed> packed_rules_{capacity / 4};
};

}  // namespace skipbook
