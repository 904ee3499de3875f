/// \file
/// Reading, writing, copying and filling runs of bytes.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

void prepare_host_memory(void* first, std::size_t bytes);

/// For a read. Taking a large one's pages one by one would cost many times what the transfer does.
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

/// The shortest power-of-two pattern that repeats into the value, if the driver takes it; otherwise 0.
std::size_t fill_period(const unsigned char* value, std::size_t size);

/// Whether the driver's own fill would not reach this byte.
bool fill_is_cut_short(const Command& command, std::size_t end);

/// Before any fill of the driver's.
void prepare_fill(Command& command);

void enqueue_fill(Command& command, const Region& to, const void* value);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/transfer.ipp>
#endif
