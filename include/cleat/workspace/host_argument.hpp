/// \file
/// `in`, `out` and `inout`: host ranges as kernel arguments.
#pragma once

#include <cleat/program/basic_arguments.hpp>
#include <cleat/workspace/detail/host_copy.hpp>

namespace cleat::inline CLEAT_ABI {

/// Passes a host range that the kernel reads. The range is copied to the device, and nothing is copied back. An
/// asynchronous launch takes an rvalue container, which the launch then owns, or `borrow(range)`.
template <ContiguousRange R>
[[nodiscard]] auto in(R&& range) {
    return detail::HostArgument<R, Access::read_only>{std::forward<R>(range)};
}

/// Passes a host range in which the kernel writes every element. Nothing is uploaded, and the result is copied back. A
/// plain launch blocks until the copy is done. An asynchronous launch takes `borrow(range)`, and its event includes the
/// copy.
template <ContiguousRange R>
[[nodiscard]] auto out(R&& range) {
    return detail::HostArgument<R, Access::write_only>{std::forward<R>(range)};
}

/// Passes a host range that the kernel reads and writes. The range is copied to the device, and copied back as with
/// `out`.
template <ContiguousRange R>
[[nodiscard]] auto inout(R&& range) {
    return detail::HostArgument<R, Access::read_write>{std::forward<R>(range)};
}

/// \cond
template <class T>
struct KernelArgument<detail::HostCopy<T>> {
    static constexpr ArgumentType type = KernelArgument<Buffer<T>>::type;

    static void set(const ArgumentSlot& slot, const detail::HostCopy<T>& copy) { slot.set(copy.buffer); }
};

template <class R, Access Use>
struct KernelArgument<detail::HostArgument<R, Use>> {
    using Host = detail::HostArgument<R, Use>;
    using Copy = detail::HostCopy<detail::Value<R>>;

    static constexpr ArgumentType type{.kind = ParameterKind::memory,
                                       .type = type_of<detail::Value<R>>,
                                       .name = Use == Access::read_only    ? "in"
                                               : Use == Access::write_only ? "out"
                                                                           : "inout"};
    static constexpr bool plain_only = !Host::may_outlive_call;

    static Copy before(Launch& launch, const ArgumentSlot& slot, const Host& host) {
        if (Use == Access::write_only && !detail::can_write(slot.parameter().access))
            slot.refuse("got out(), and the kernel can only read it");
        const auto elements = host.elements();
        Copy copy{{launch.queue().context(), elements.size()}};
        if (!detail::can_read(Use) || elements.size() == 0)
            return copy;
        if (!launch.is_async()) {
            copy.buffer.write(launch.queue(), elements);
            return copy;
        }
        const Async on = launch.async();
        detail::Command upload{on};
        if constexpr (Host::owned)
            upload.keep_alive(host.owner());
        const auto& target = detail::Internals::shared_state(copy.buffer);
        detail::check_use(upload, *target, "write a buffer");
        detail::enqueue_write(upload, {target, 0, target->bytes, type.type.size}, elements.data());
        if constexpr (!Host::owned)
            copy.guard.watch(upload.event());
        launch.wait_for(upload.event());
        return copy;
    }

    static void after(Launch& launch, const ArgumentSlot& slot, const Host& host, Copy& copy) {
        if constexpr (detail::can_write(Use)) {
            if (!detail::can_write(slot.parameter().access))
                return;
            if (!launch.is_async()) {
                copy.buffer.read(launch.queue(), host.elements());
                return launch.event().wait(); // a read may succeed after a kernel that failed
            }
            const Event fetched = copy.buffer.read(launch.async(), host.elements());
            copy.guard.watch(fetched);
            launch.finish_with(fetched);
        }
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
