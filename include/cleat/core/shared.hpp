/// \file
/// What every class whose copies share one state has in common.
#pragma once

#include <cleat/core/detail/internals.hpp>

namespace cleat::inline CLEAT_ABI {

/// The base of every class whose copies share one state. Only cleat's own classes derive from it.
///
/// `State` is the library's private record of the object, and may be incomplete here. `Derived` gives the library
/// access to a static `class_name`.
template <class Derived, class State>
class SharedObject {
public:
    /// False if the object is empty: default-constructed, moved from or reset. Using an empty object throws an `Error`.
    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Makes this object empty. The shared state is destroyed when no copy refers to it.
    void reset() noexcept { state_.reset(); }

    /// Whether two objects share the same state, as an object and its copy do.
    friend bool operator==(const SharedObject&, const SharedObject&) = default;

protected:
    /// Returns the pointer to the state. Throws an `Error` if the object is empty.
    [[nodiscard]] const std::shared_ptr<State>& shared_state() const {
        if (!state_) [[unlikely]]
            detail::fail_empty(detail::Internals::class_name<Derived>());
        return state_;
    }

    /// Returns the state. Throws an `Error` if the object is empty.
    [[nodiscard]] State& state() const { return *shared_state(); }

    std::shared_ptr<State> state_; ///< Null in an empty object.

private:
    friend detail::Internals;
};

} // namespace cleat::inline CLEAT_ABI
