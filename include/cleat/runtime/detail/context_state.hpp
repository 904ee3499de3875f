/// \file
/// The state that cleat keeps for a context.
#pragma once

#include <cleat/runtime/detail/context_memory.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Identifies a slot of a context. A user's slot is identified by an address. The library's own slots are identified by
/// name, so that every module of a process finds the same slot.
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

/// The reason why a queue cannot use an object of another context.
inline constexpr const char* of_another_context =
    "it belongs to another context than the queue; each Queue{device}, Context{device} and Workspace{device} makes a "
    "new context, even on the same device, so create or build it in queue.context(), or make the queue with "
    "Queue{context}";

/// The mode that the environment variable `CLEAT_CHECK` selects.
enum class CheckMode : unsigned char { off, bounds, nan };

/// The other items of the list in `CLEAT_CHECK`.
struct CheckOptions {
    bool warns = false;    ///< A finding is printed, and not thrown.
    std::string skipped{}; ///< The names of the kernels that are not checked, separated by blanks.
};

/// Reads `CLEAT_CHECK`, and fills in `options` if it is given. Throws for an unknown item.
CheckMode check_mode(CheckOptions* options = nullptr);

struct ContextState {
    struct Slot {
        SlotKey key;
        std::shared_ptr<void> value;
    };

    std::vector<Device> devices;
    Handle<cl_context> handle;
    std::uint64_t max_allocation = 0; ///< The largest limit among the devices, as the specification says.
    std::shared_ptr<ContextMemory> memory;
    CheckMode check = CheckMode::off;
    CheckOptions check_options;
    Quirks quirks; ///< The quirks of the context's first device.
    std::mutex slot_mutex;
    std::vector<Slot> slot_values;
};

std::string describe(const ContextState& state);

} // namespace cleat::inline CLEAT_ABI::detail
