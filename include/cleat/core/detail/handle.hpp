/// \file
/// `Handle`, the only code that retains and releases the driver's objects.
#pragma once

#include <cleat/core/detail/driver.hpp>
#include <cleat/core/detail/process/release_hook.hpp>
#include <cleat/core/log.hpp>

#include <utility>

namespace cleat::inline CLEAT_ABI::detail {

#define CLEAT_COUNTED(Raw, Name)                                                                                       \
    inline cl_int retain_raw(Raw raw) { return api::clRetain##Name(raw); }                                             \
    inline cl_int release_raw(Raw raw) { return api::clRelease##Name(raw); }
CLEAT_COUNTED(cl_device_id, Device)
CLEAT_COUNTED(cl_context, Context)
CLEAT_COUNTED(cl_command_queue, CommandQueue)
CLEAT_COUNTED(cl_mem, MemObject)
CLEAT_COUNTED(cl_sampler, Sampler)
CLEAT_COUNTED(cl_program, Program)
CLEAT_COUNTED(cl_kernel, Kernel)
CLEAT_COUNTED(cl_event, Event)
#undef CLEAT_COUNTED
inline cl_int retain_raw(cl_platform_id) { return CL_SUCCESS; }
inline cl_int release_raw(cl_platform_id) { return CL_SUCCESS; }

/// Owns one reference to a driver object, or none.
template <class Raw>
class Handle {
public:
    Handle() = default;
    /// Takes over a reference.
    explicit Handle(Raw raw) noexcept : raw_{raw}, owned_{raw != nullptr} {}
    Handle(Handle&& other) noexcept : raw_{other.raw_}, owned_{other.owned_} {
        other.raw_ = nullptr;
        other.owned_ = false;
    }
    Handle& operator=(Handle&& other) noexcept {
        if (this != &other) { // no `std::swap`, whose traits would be instantiated for each `Raw`
            const Handle previous{std::move(*this)};
            raw_ = other.raw_;
            owned_ = other.owned_;
            other.raw_ = nullptr;
            other.owned_ = false;
        }
        return *this;
    }
    ~Handle() {
        if (owned_)
            release(raw_);
    }

    /// Adds a reference.
    static Handle retain(Raw raw) {
        if (raw)
            check(retain_raw(raw), "retain a raw handle");
        return Handle{raw};
    }

    /// Wraps an object that has no reference count, such as a root device.
    static Handle uncounted(Raw raw) noexcept {
        Handle handle;
        handle.raw_ = raw;
        return handle;
    }

    [[nodiscard]] Raw get() const noexcept { return raw_; }
    explicit operator bool() const noexcept { return raw_ != nullptr; }

private:
    CLEAT_SETUP static void release(Raw raw) noexcept {
        try {
            const Process& own = process();
            if (own.driver_lost)
                return;
            if constexpr (requires(ReleaseHook & hook) { hook.take(raw); })
                if (ReleaseHook* const hook = own.release_hook; hook && hook->take(raw))
                    return;
            check(release_raw(raw), "release a handle");
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    Raw raw_ = nullptr;
    bool owned_ = false;
};

/// Calls a `clCreate...` function, whose last parameter takes the error code, and owns the result.
template <class Function, class... Args>
auto create(const char* action, Function&& function, Args... args) {
    check_driver_usable();
    cl_int code = CL_SUCCESS;
    const auto raw = function(args..., &code);
    check(code, action);
    return Handle{raw};
}

} // namespace cleat::inline CLEAT_ABI::detail
