/// \file
/// Gives the library access to the private state of its public classes.
#pragma once

#include <cleat/core/detail/handle.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD inline void fail_empty(const char* class_name) {
    fail(CL_INVALID_VALUE, {"this ", class_name, " is empty: it was default-constructed, moved from or reset"});
}

/// Every class that derives from `SharedObject` has this struct as a friend.
struct Internals {
    template <class T>
    static auto& state(const T& object) {
        return object.state();
    }

    template <class T>
    static const auto& shared_state(const T& object) {
        return object.shared_state();
    }

    template <class T>
    static constexpr const char* class_name() {
        return T::class_name;
    }

    /// Calls a private constructor.
    template <class T, class... Args>
    static constexpr T make(Args... arguments) {
        return T{std::move(arguments)...};
    }

    template <class T, class State>
    static T wrap(std::shared_ptr<State> state) {
        T object;
        object.state_ = std::move(state);
        return object;
    }

    template <class T, class Raw>
    static T from_handle(Handle<Raw> handle) {
        return handle ? T::from_handle(std::move(handle)) : T{};
    }

    template <class T>
    static const void* identity(const T& object) noexcept {
        // A buffer of no elements has no handle.
        const auto* state = object.state_.get();
        return state && state->handle ? static_cast<const void*>(state->handle.get()) : state;
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
