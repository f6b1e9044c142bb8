#include "server/answer_cache.h"

#include "core/base/file.h"
#include "core/base/gzip.h"
#include "core/base/hash.h"

namespace skipbook {
namespace {

constexpr std::size_t most_bytes_held = 512 * mebibyte;
// Keeps the entries few enough to stay in the processor's cache when every query is new.
constexpr std::size_t weight_of_an_entry = 8192;

}  // namespace

Reply AnswerCache::find(const Request& request, std::uint64_t current_serial) {
  const std::scoped_lock lock(mutex_);
  const Entry* entry = entries_for(request).find(request.query);
  const bool holds =
      entry != nullptr && (entry->serial == pinned || entry->serial == current_serial);
  return holds ? entry->reply : nullptr;
}

Reply AnswerCache::keep(const Request& request, std::uint64_t serial, Response response) {
  const std::size_t size = response.body.capacity();
  if (bytes_held_ > most_bytes_held && size > weight_of_an_entry) {
    throw HttpError(Status::unavailable, "too many answers wait for slow clients; try again");
  }
  bytes_held_ += size;
  Reply reply(new Response(std::move(response)), [this, size](const Response* unused) {
    const std::unique_ptr<const Response> owner(unused);
    bytes_held_ -= size;
  });
  const std::scoped_lock lock(mutex_);
  entries_for(request).put(request.query, {.reply = reply, .serial = serial},
                           size + request.query.size() + weight_of_an_entry);
  return reply;
}

AnswerCache::Packed AnswerCache::packed_rules(std::string_view key,
                                              const std::function<std::string()>& text) {
  std::unique_lock lock(mutex_);
  if (const Packed* known = packed_rules_.find(key)) return *known;
  lock.unlock();
  const std::string plain = text();
  Packed packed = std::make_shared<PackedRules>(PackedRules{hash_number(plain), gzip(plain)});
  lock.lock();
  packed_rules_.put(key, packed, packed->gzip.size() + weight_of_an_entry);
  return packed;
}

}  // namespace skipbook
