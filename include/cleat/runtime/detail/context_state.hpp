/// \file
/// What is known of a context.
#pragma once

#include <cleat/runtime/device.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// The library's own slots go by name, so that every module finds the same one.
struct SlotKey {
    const void* address = nullptr;
    std::string_view name{};
    friend bool operator==(const SlotKey&, const SlotKey&) = default;
};

template <class T>
inline char slot_address = 0;

template <class T>
constexpr SlotKey slot_key() {
    if constexpr (requires { T::cleat_slot_name; })
        return {.name = T::cleat_slot_name};
    else
        return {.address = &slot_address<T>};
}

struct ContextState {
    struct Slot {
        SlotKey key;
        std::shared_ptr<void> value;
    };

    std::vector<Device> devices;
    Handle<cl_context> handle;
    std::uint64_t max_allocation = 0; ///< The largest among the devices, as the specification has it.
    std::mutex slot_mutex;
    std::vector<Slot> slot_values;
};

std::string describe(const ContextState& state);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/context_state.ipp>
#endif
