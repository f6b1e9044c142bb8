// The server's few OS calls that no portable library covers.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace skipbook {

// Text that changes whenever the file is replaced or written, even if its size and modification
// time are kept. A link is followed.
std::string file_stamp(const std::filesystem::path& path);

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// A file in `folder` with no name, so that not even a crash leaves it behind. Throws
// std::system_error.
OpenFile nameless_file(const std::filesystem::path& folder);

// A file that lives in memory and holds `content`; null if none can be made.
OpenFile memory_file(std::string_view content);

// Sends `head` and then the first `size` bytes of the file, as far as the socket takes them without
// waiting. Returns how many went. An error is left for the next write to meet.
std::size_t send_with_file(int socket, std::string_view head, std::FILE* file, std::size_t size);

// Lets the process open as many files as it may, and returns that number.
std::size_t raise_descriptor_limit();

// The allocator keeps what each thread has freed for that thread, so large work that moves between
// workers would hold its memory once for each.
void release_free_memory();

// Makes a closed log pipe or a file size limit an error of that write, not the end of the process.
void survive_failed_writes();

}  // namespace skipbook
