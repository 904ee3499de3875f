/// \file
/// The result of an asynchronous command.
#pragma once

#include <cleat/runtime/event.hpp>

namespace cleat::inline CLEAT_ABI {

/// A value that a command is still producing. Move-only; dropping it early is safe.
template <class T>
class Future {
public:
    Future() = default;
    /// `value` is ready once `event` is complete.
    Future(Event event, std::shared_ptr<T> value) noexcept : event_{std::move(event)}, value_{std::move(value)} {}
    /// Leaves the other empty.
    Future(Future&&) noexcept = default;
    /// Leaves the other empty.
    Future& operator=(Future&&) noexcept = default;
    ~Future() = default;

    /// False when default-constructed, moved from, or after `get()`.
    explicit operator bool() const noexcept { return value_ != nullptr; }

    /// The command's event.
    [[nodiscard]] Event event() const {
        if (!value_)
            detail::fail(CL_INVALID_VALUE, {"this Future is empty: it was default-constructed, moved from, or its "
                                            "value was taken by get()"});
        return event_;
    }

    /// Whether the command has ended, well or not, so that `get` will not block.
    [[nodiscard]] bool ready() const { return event().status() >= EventStatus::complete; }

    /// Blocks, and takes the value out. Throws if the command failed.
    [[nodiscard]] T get() {
        event().wait();
        event_.reset();
        return std::move(*std::exchange(value_, nullptr));
    }

private:
    Event event_;
    std::shared_ptr<T> value_;
};

} // namespace cleat::inline CLEAT_ABI
