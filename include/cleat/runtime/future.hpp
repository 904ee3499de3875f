/// \file
/// The result of an asynchronous command.
#pragma once

#include <cleat/runtime/event.hpp>

namespace cleat::inline CLEAT_ABI {

/// A value that a command is still producing. A future is move-only, and it is safe to destroy it before the command
/// ends.
///
/// \snippet runtime.cpp Future
template <class T>
class Future {
public:
    /// Makes an empty `Future`, which has no command and no value.
    Future() = default;
    /// Makes a future whose `value` is ready when `event` is complete.
    Future(Event event, std::shared_ptr<T> value) noexcept : event_{std::move(event)}, value_{std::move(value)} {}
    /// Takes over the other future, and leaves it empty.
    Future(Future&&) noexcept = default;
    /// Takes over the other future, and leaves it empty.
    Future& operator=(Future&&) noexcept = default;
    ~Future() = default;

    /// False if the future is empty: default-constructed, moved from, or emptied by `get()`.
    explicit operator bool() const noexcept { return value_ != nullptr; }

    /// Returns the command's event. Throws an `Error` if the future is empty.
    [[nodiscard]] Event event() const {
        if (!value_)
            detail::fail(CL_INVALID_VALUE, {"this Future is empty: it was default-constructed, moved from, or its "
                                            "value was taken by get()"});
        return event_;
    }

    /// Whether the command has completed or failed, so that `get` will not block.
    [[nodiscard]] bool ready() const { return event().status() >= EventStatus::complete; }

    /// Blocks until the command ends or `timeout` has passed, and returns whether the command has ended. The value
    /// stays in the future. Throws an `Error` if the command failed or the future is empty.
    [[nodiscard]] bool wait_for(std::chrono::duration<double> timeout) const { return event().wait_for(timeout); }

    /// Blocks until the command ends, returns the value, and leaves the future empty. Throws an `Error` if the command
    /// failed or the future is empty.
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
