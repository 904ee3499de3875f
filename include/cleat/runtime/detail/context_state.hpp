/// \file
/// What is known of a context.
#pragma once

#include <cleat/runtime/device.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

struct ContextState {
    struct Slot {
        const void* key;
        std::shared_ptr<void> value;
    };

    std::vector<Device> devices;
    Handle<cl_context> handle;
    std::uint64_t max_allocation = 0; ///< The largest among the devices, as the specification has it.
    std::mutex slot_mutex;
    std::vector<Slot> slot_values;
};

std::string describe(const ContextState& state);

template <class T>
inline char slot_key = 0;

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/context_state.ipp>
#endif
