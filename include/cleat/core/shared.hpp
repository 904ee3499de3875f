/// \file
/// What every class whose copies share one state has in common.
#pragma once

#include <cleat/core/detail/internals.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI::detail {

// The bases have a namespace to themselves, so that argument-dependent lookup finds none of the library's internals.
namespace base {

/// Copies share a `State`, which need not be complete here. `Derived` befriends `Internals` and has a `class_name`.
template <class Derived, class State>
class Shared {
public:
    /// False when moved from or reset, or default-constructed as empty. Using such an object throws.
    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Lets go of the object.
    void reset() noexcept { state_.reset(); }

    /// Compares identity.
    friend bool operator==(const Shared&, const Shared&) = default;

protected:
    /// Throws for an empty object.
    [[nodiscard]] const std::shared_ptr<State>& shared_state() const {
        if (!state_) [[unlikely]]
            fail_empty(Internals::class_name<Derived>());
        return state_;
    }

    /// Likewise.
    [[nodiscard]] State& state() const { return *shared_state(); }

    std::shared_ptr<State> state_; ///< Null in an empty object.

private:
    friend Internals;
};

} // namespace base

using base::Shared;

} // namespace cleat::inline CLEAT_ABI::detail
