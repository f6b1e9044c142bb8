#include "core/base/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <boost/endian/conversion.hpp>
#include <new>

namespace skipbook {
namespace {

constexpr int gzip_format = MAX_WBITS + 16;
constexpr int default_memory_level = 8;
constexpr std::size_t piece_bytes = 65536;

void point_at(z_stream& stream, std::string_view input, std::string& output) {
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
}

void end_inflating(z_stream* stream) {
  const std::unique_ptr<z_stream> owner(stream);
  inflateEnd(stream);
}

void end_deflating(z_stream* stream) {
  const std::unique_ptr<z_stream> owner(stream);
  deflateEnd(stream);
}

}  // namespace

Gzip::Gzip() : stream_(new z_stream{}, end_deflating) {
  if (deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, gzip_format, default_memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

void Gzip::add(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
    waiting_ += bytes.substr(at, piece_bytes);
    if (waiting_.size() >= piece_bytes) deflate_waiting(Z_NO_FLUSH);
  }
}

std::string Gzip::finish() {
  deflate_waiting(Z_FINISH);
  compressed_.shrink_to_fit();
  return std::move(compressed_);
}

void Gzip::deflate_waiting(int flush) {
  std::string piece(piece_bytes, '\0');
  std::string_view input = waiting_;
  do {
    point_at(*stream_, input, piece);
    if (deflate(stream_.get(), flush) == Z_STREAM_ERROR) throw GzipError("cannot compress");
    input.remove_prefix(input.size() - stream_->avail_in);
    compressed_.append(piece, 0, piece.size() - stream_->avail_out);
  } while (stream_->avail_out == 0);
  waiting_.clear();
}

std::string gzip(std::string_view bytes) {
  Gzip stream;
  stream.add(bytes);
  return stream.finish();
}

// Two gzip members in a row would do, but not every HTTP client reads the second.
std::string gzip_joined(std::string_view start, std::string_view packed) {
  constexpr std::size_t header_bytes = 10;
  constexpr std::size_t trailer_bytes = 8;  // the checksum, and the size
  Gzip stream;
  stream.add(start);
  stream.deflate_waiting(Z_SYNC_FLUSH);  // ends on a whole byte, so other blocks can follow
  std::string joined = stream.take().append(packed.substr(header_bytes));
  auto* trailer = reinterpret_cast<Bytef*>(&joined[joined.size() - trailer_bytes]);
  const std::uint32_t size = boost::endian::load_little_u32(trailer + 4);
  const uLong sum =
      crc32_combine(stream.stream_->adler, boost::endian::load_little_u32(trailer), size);
  boost::endian::store_little_u32(trailer, static_cast<std::uint32_t>(sum));
  boost::endian::store_little_u32(trailer + 4, static_cast<std::uint32_t>(size + start.size()));
  return joined;
}

std::string gunzip(std::string_view compressed) {
  Gunzip stream;
  std::string bytes;
  for (auto piece = stream.next(compressed); !piece.empty(); piece = stream.next(compressed)) {
    bytes += piece;
  }
  stream.finish();
  return bytes;
}

Gunzip::Gunzip() : stream_(new z_stream{}, end_inflating), piece_(piece_bytes, '\0') {
  if (inflateInit2(stream_.get(), gzip_format) != Z_OK) throw std::bad_alloc();
}

std::string_view Gunzip::next(std::string_view& input) {
  while (!at_end_ || !input.empty()) {
    if (at_end_) inflateReset(stream_.get());  // as after `cat a.gz b.gz`
    point_at(*stream_, input, piece_);
    const int result = inflate(stream_.get(), Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      throw GzipError(stream_->msg != nullptr ? stream_->msg : zError(result));
    }
    at_end_ = result == Z_STREAM_END;
    input.remove_prefix(input.size() - stream_->avail_in);
    const std::size_t size = piece_.size() - stream_->avail_out;
    if (size > 0 || input.empty()) return {piece_.data(), size};
  }
  return {};
}

void Gunzip::finish() const {
  if (!at_end_) throw GzipError("it is cut short");
}

}  // namespace skipbook
