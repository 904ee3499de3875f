/// \file
/// A part of a buffer as a buffer of its own.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Where a part lies in the driver's whole buffer, as sub-buffers do not nest.
struct DriverPlace {
    cl_mem whole = nullptr;
    std::size_t origin = 0;
};

DriverPlace driver_place(const Region& part);

/// In bytes, the alignment that suits all the devices.
std::size_t sub_buffer_alignment(const Context& context);

std::shared_ptr<BufferState> sub_buffer(const Region& part, const DriverPlace& place);

/// Throws unless all the devices of its context can take it.
std::shared_ptr<BufferState> sub_buffer(const Region& part);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/sub_buffer.ipp>
#endif
