/// \file
/// A kernel with its range and arguments.
#pragma once

#include <cleat/core/detail/misuse_hint.hpp>
#include <cleat/program/range.hpp>
#include <cleat/runtime/queue.hpp>

#include <tuple>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// Holds a copy of a range, or a reference to an object that converts to a range.
class BoundRange {
public:
    explicit BoundRange(const Range& range) : copy_{range} {}

    template <class R>
    explicit BoundRange(std::reference_wrapper<R> range)
        : followed_{std::addressof(range.get())}, read_{[](const void* own) -> Range {
              return *static_cast<const R*>(own);
          }} {}

    [[nodiscard]] Range get() const { return followed_ ? read_(followed_) : copy_; }

private:
    Range copy_{0};
    const void* followed_ = nullptr;
    Range (*read_)(const void*) = nullptr;
};

} // namespace detail

/// A kernel together with a range and copies of its arguments, which needs only a queue to launch. `bind` returns this
/// type.
///
/// \snippet program.cpp BoundKernel
template <class KernelType, class... Args>
class BoundKernel {
public:
    /// Stores the kernel, the range and the arguments. Prefer `kernel.bind(range, arguments...)`.
    BoundKernel(KernelType kernel, const Range& range, Args... arguments)
        : kernel_{std::move(kernel)}, range_{range}, arguments_{std::move(arguments)...} {}

    /// Stores the kernel, the arguments and a reference to a range, which each launch reads again.
    template <std::convertible_to<Range> R>
    BoundKernel(KernelType kernel, std::reference_wrapper<R> range, Args... arguments)
        : kernel_{std::move(kernel)}, range_{range}, arguments_{std::move(arguments)...} {}

    /// Enqueues the kernel with the stored range and arguments. Returns nothing, or with `queue.async(...)` the
    /// launch's `Event`. Throws as a launch of a `Kernel` does.
    template <QueueOrAsync On>
    auto operator()(const On& on) const {
        return std::apply(
            [&](const Args&... arguments) {
                return kernel_(on, range_.get(), static_cast<const std::unwrap_reference_t<Args>&>(arguments)...);
            },
            arguments_);
    }

    /// \cond
    CLEAT_MISUSE_HINT("a bound kernel takes its queue alone: write bound(queue)", class = void)
    void operator()(...) const = delete;
    /// \endcond

private:
    KernelType kernel_;
    detail::BoundRange range_;
    std::tuple<Args...> arguments_;
};

} // namespace cleat::inline CLEAT_ABI
