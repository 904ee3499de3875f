/// \file
/// What every class whose copies share one state has in common.
#pragma once

#include <cleat/core/detail/internals.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI::detail {

// The base classes have their own namespace, so that argument-dependent lookup finds none of the library's internals.
namespace base {

/// A base class whose copies share a `State`, which may be incomplete here. `Derived` must have `Internals` as a
/// friend, and a static `class_name`.
template <class Derived, class State>
class Shared {
public:
    /// False if the object is empty: default-constructed, moved from or reset. Using an empty object throws an `Error`.
    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Makes this object empty. The shared state is destroyed when no copy refers to it.
    void reset() noexcept { state_.reset(); }

    /// Whether both share the same state.
    friend bool operator==(const Shared&, const Shared&) = default;

protected:
    /// Returns the pointer to the state. Throws an `Error` if the object is empty.
    [[nodiscard]] const std::shared_ptr<State>& shared_state() const {
        if (!state_) [[unlikely]]
            fail_empty(Internals::class_name<Derived>());
        return state_;
    }

    /// Returns the state. Throws an `Error` if the object is empty.
    [[nodiscard]] State& state() const { return *shared_state(); }

    std::shared_ptr<State> state_; ///< Null in an empty object.

private:
    friend Internals;
};

} // namespace base

using base::Shared;

} // namespace cleat::inline CLEAT_ABI::detail
