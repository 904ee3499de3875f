/// \file
/// The host memory of one command, and what the command returns.
#pragma once

#include <cleat/memory/host_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class R>
inline constexpr bool is_borrowed = false;
template <class T>
inline constexpr bool is_borrowed<Borrowed<T>> = true;

/// The host memory of one command. `R` is a forwarded range's deduced type.
template <QueueOrAsync On, class R>
class HostMemory {
    static constexpr bool owned = is_async<On> && !is_borrowed<std::remove_cvref_t<R>>;
    static_assert(!owned || (!std::is_reference_v<R> && Container<R>),
                  "cleat: an asynchronous command must own its host memory: pass std::move(container), or "
                  "cleat::borrow(range) and keep the range alive until the command is done");

public:
    /// May take over the user's container, so check sizes first: a refused command must not lose the user's data.
    HostMemory(Command& command, std::remove_reference_t<R>& range) : command_{command}, data_{std::data(range)} {
        if constexpr (owned) {
            owner_ = detail::share<std::remove_cvref_t<R>>(std::move(range));
            data_ = std::data(*owner_);
            command.keep_alive(owner_);
        }
    }

    [[nodiscard]] Element<R>* data() const noexcept { return data_; }

    /// Returns the result of a command that filled the memory: nothing, an `Event`, or a `Future` of the owned
    /// container.
    auto filled() {
        if constexpr (owned)
            return Future<std::remove_cvref_t<R>>{command_.event(), std::move(owner_)};
        else
            return command_.result<On>();
    }

private:
    Command& command_;
    Element<R>* data_;
    std::conditional_t<owned, std::shared_ptr<std::remove_cvref_t<R>>, std::nullptr_t> owner_{};
};

/// Calls `fill(value)`, and returns the value. If `On` is asynchronous, returns a `Future` that owns the value.
template <QueueOrAsync On, class T, class Fill>
auto produce(Command& command, T value, Fill fill) {
    if constexpr (is_async<On>) {
        auto owner = detail::share<T>(std::move(value));
        command.keep_alive(owner);
        fill(*owner);
        return Future<T>{command.event(), std::move(owner)};
    } else {
        fill(value);
        return value;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
