/// \file
/// A kernel with its range and arguments.
#pragma once

#include <cleat/program/range.hpp>
#include <cleat/runtime/queue.hpp>

#include <tuple>

namespace cleat::inline CLEAT_ABI {

/// What `bind` returns: a launch that lacks only its queue. It holds copies of its arguments.
template <class KernelType, class... Args>
class BoundKernel {
public:
    /// Use `kernel.bind(range, arguments...)`.
    BoundKernel(KernelType kernel, const Range& range, Args... arguments)
        : kernel_{std::move(kernel)}, range_{range}, arguments_{std::move(arguments)...} {}

    /// Launches it, as `Kernel` does.
    template <QueueOrAsync On>
    auto operator()(const On& on) const {
        return std::apply([&](const Args&... arguments) { return kernel_(on, range_, arguments...); }, arguments_);
    }

private:
    KernelType kernel_;
    Range range_;
    std::tuple<Args...> arguments_;
};

} // namespace cleat::inline CLEAT_ABI
