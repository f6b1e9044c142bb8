#include "server/http/file_sender.h"

#include <cstdint>

#include "core/base/file.h"

namespace skipbook {
namespace {

constexpr std::size_t least_bytes = 8192;      // less is quicker to copy
constexpr std::size_t most_bytes = mebibyte;   // the loop waits while the file is filled
constexpr std::size_t sends_before_file = 16;  // so that making it pays

}  // namespace

std::size_t FileSender::send(int socket, std::string_view head, const Reply& reply) {
  const std::string& body = reply->body;
  if (body.size() < least_bytes || body.size() > most_bytes) return 0;
  Slot& slot = slots_.at(reinterpret_cast<std::uintptr_t>(reply.get()) % slots_.size());
  if (slot.reply.lock() != reply) slot = {.reply = reply};
  if (++slot.sends == sends_before_file) slot.file = memory_file(body);
  return slot.file ? send_with_file(socket, head, slot.file.get(), body.size()) : 0;
}

}  // namespace skipbook
