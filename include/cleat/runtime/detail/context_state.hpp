/// \file
/// What is known of a context.
#pragma once

#include <cleat/runtime/detail/drivers/quirks.hpp>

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

/// What `CLEAT_CHECK` asks for.
enum class CheckMode : unsigned char { off, bounds, nan };

/// Reads `CLEAT_CHECK`. Throws for an unknown value.
CheckMode check_mode();

struct ContextState {
    struct Slot {
        SlotKey key;
        std::shared_ptr<void> value;
    };

    std::vector<Device> devices;
    Handle<cl_context> handle;
    std::uint64_t max_allocation = 0; ///< The largest among the devices, as the specification has it.
    std::shared_ptr<std::atomic<std::size_t>> allocated = share<std::atomic<std::size_t>>(0U); ///< The slots' too.
    CheckMode check = CheckMode::off;
    Quirks quirks; ///< Of its first device.
    std::mutex slot_mutex;
    std::vector<Slot> slot_values;
};

/// Bytes that count towards `Context::allocated_bytes` for as long as this lives.
class Allocation {
public:
    Allocation() = default;
    Allocation(const ContextState& context, std::size_t bytes) noexcept : total_{context.allocated}, bytes_{bytes} {
        *total_ += bytes;
    }
    Allocation(Allocation&&) noexcept = default;
    Allocation& operator=(Allocation&& other) noexcept {
        total_.swap(other.total_);
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Allocation() {
        if (total_)
            *total_ -= bytes_;
    }

private:
    std::shared_ptr<std::atomic<std::size_t>> total_;
    std::size_t bytes_ = 0;
};

std::string describe(const ContextState& state);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/context_state.ipp>
#endif
