/// \file
/// Reads, writes, copies and fills ranges of bytes.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

void prepare_host_memory(void* first, std::size_t bytes);

/// Returns a vector to read into. Faulting in a large vector's pages one by one would take longer than the transfer.
template <class T>
std::vector<T> new_host_vector(std::size_t count) {
    std::vector<T> host;
    host.reserve(count);
    detail::prepare_host_memory(host.data(), count * sizeof(T));
    host.resize(count);
    return host;
}

void enqueue_write(Command& command, const Region& to, const void* host);
void enqueue_read(Command& command, const Region& from, void* host);
void enqueue_copy(Command& command, const Region& from, const Region& to);

/// Returns the size of the shortest pattern that repeats into the value and that drivers take, or 0 if there is none.
std::size_t fill_period(const unsigned char* value, std::size_t size);

/// Whether the driver's own fill would not reach this byte.
bool fill_is_cut_short(const Command& command, std::size_t end);

/// Must be called before any of the driver's fill functions.
void prepare_fill(Command& command);

void enqueue_fill(Command& command, const Region& to, const void* value);

/// Overwrites the region's first byte, so that a driver which allocates memory at its first use does so now, or reports
/// that the device is full. `action` says in that report what the memory is for.
void enqueue_first_use(Command& command, const Region& unused, std::string_view action);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/transfer.ipp>
#endif
