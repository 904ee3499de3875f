/// \file
/// `in`, `out` and `inout`: host ranges as kernel arguments.
#pragma once

#include <cleat/program/basic_arguments.hpp>

#include <exception>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// Waits for a transfer of the caller's memory if the launch throws, because the caller then has no event to wait for.
class TransferGuard {
public:
    TransferGuard() = default;
    TransferGuard(TransferGuard&&) noexcept = default;
    TransferGuard& operator=(TransferGuard&&) = delete;

    CLEAT_SETUP ~TransferGuard() {
        if (!transfer_ || std::uncaught_exceptions() == exceptions_)
            return;
        try {
            if (may_wait(Internals::state(transfer_)))
                transfer_.wait();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    void watch(Event transfer) noexcept { transfer_ = std::move(transfer); }

private:
    Event transfer_;
    int exceptions_ = std::uncaught_exceptions();
};

/// The host memory that a launch copies one result to. The outputs of a launch form a list.
struct HostOutput {
    std::uintptr_t begin = 0, end = 0;
    mutable const HostOutput* previous = nullptr;

    /// Joins the list. Throws if an earlier output overlaps, as one result would overwrite the other.
    CLEAT_SETUP void add_to(const ArgumentSlot& slot) const {
        if (begin == end)
            return;
        previous = std::exchange(slot.launch_.last_output_, this);
        for (const HostOutput* other = previous; other; other = other->previous)
            if (begin < other->end && other->begin < end)
                slot.refuse("this host range overlaps an earlier out() or inout(), so one result would overwrite the "
                            "other; pass one Buffer or Array for both");
    }
};

/// The buffer that replaces a host range during one launch.
template <class T>
struct HostCopy {
    Buffer<T> buffer;
    TransferGuard guard{};
    HostOutput output{};
};

} // namespace detail

/// A host range as a kernel argument, which `in`, `out` and `inout` return. `R` is the deduced type of the forwarded
/// range, and `Use` is the kernel's access to the range.
template <class R, Access Use>
class HostArgument {
public:
    /// Refers to `range`, or takes it over if it is an rvalue container. Prefer `in`, `out` and `inout`.
    explicit HostArgument(R&& range) : held_{hold(std::forward<R>(range))} {}

private:
    friend KernelArgument<HostArgument>;
    using Plain = std::remove_cvref_t<R>;
    static constexpr bool owned = detail::Container<Plain> && !std::is_lvalue_reference_v<R>;
    static constexpr bool may_outlive_call = owned || detail::is_borrowed<Plain>;
    static_assert(DeviceData<RangeValue<R>>, "cleat: a kernel can take only a range of plain data");
    static_assert(!detail::can_write(Use) || !std::is_const_v<detail::Element<R>>,
                  "cleat: out() and inout() need a writable range");
    static_assert(!detail::can_write(Use) || !owned,
                  "cleat: a result in a temporary container would be lost: pass an lvalue to out() and inout(), or in "
                  "an asynchronous launch cleat::borrow(range)");

    [[nodiscard]] Borrowed<detail::Element<R>> elements() const {
        if constexpr (detail::Container<Plain>)
            return {std::data(*held_), std::size(*held_)};
        else
            return held_;
    }

    // Each launch reads a container's address and size afresh, so a container that a bound kernel refers to may be
    // resized.
    static auto hold(R&& range) {
        if constexpr (owned)
            return detail::share<Plain>(std::forward<R>(range));
        else if constexpr (detail::Container<Plain>)
            return std::addressof(range);
        else
            return Borrowed<detail::Element<R>>{std::data(range), std::size(range)};
    }

    std::conditional_t<
        owned, std::shared_ptr<Plain>,
        std::conditional_t<detail::Container<Plain>, std::remove_reference_t<R>*, Borrowed<detail::Element<R>>>>
        held_;
};

/// Passes a host range that the kernel reads. The range is copied to the device, and nothing is copied back. An
/// asynchronous launch takes an rvalue container, which the launch then owns, or `borrow(range)`.
template <ContiguousRange R>
[[nodiscard]] HostArgument<R, Access::read_only> in(R&& range) {
    return HostArgument<R, Access::read_only>{std::forward<R>(range)};
}

/// Passes a host range in which the kernel writes every element. Nothing is uploaded, and the result is copied back. A
/// plain launch blocks until the copy is done. An asynchronous launch takes `borrow(range)`, and its event includes the
/// copy.
template <ContiguousRange R>
[[nodiscard]] HostArgument<R, Access::write_only> out(R&& range) {
    return HostArgument<R, Access::write_only>{std::forward<R>(range)};
}

/// Passes a host range that the kernel reads and writes. The range is copied to the device, and copied back as with
/// `out`.
///
/// \snippet workspace.cpp inout
template <ContiguousRange R>
[[nodiscard]] HostArgument<R, Access::read_write> inout(R&& range) {
    return HostArgument<R, Access::read_write>{std::forward<R>(range)};
}

/// \cond
template <class T>
struct KernelArgument<detail::HostCopy<T>> {
    static constexpr ArgumentType type = KernelArgument<Buffer<T>>::type;

    static void set(const ArgumentSlot& slot, const detail::HostCopy<T>& copy) {
        copy.output.add_to(slot);
        slot.set(copy.buffer);
    }
};

template <class R, Access Use>
struct KernelArgument<HostArgument<R, Use>> {
    using Host = HostArgument<R, Use>;
    using Copy = detail::HostCopy<RangeValue<R>>;

    static constexpr ArgumentType type{.kind = ParameterKind::memory,
                                       .type = type_of<RangeValue<R>>,
                                       .name = Use == Access::read_only    ? "in"
                                               : Use == Access::write_only ? "out"
                                                                           : "inout"};
    static constexpr bool plain_only = !Host::may_outlive_call;

    static Copy before(Launch& launch, const ArgumentSlot& slot, const Host& host) {
        if (Use == Access::write_only && !detail::can_write(slot.parameter().access))
            slot.refuse("got out(), and the kernel can only read it");
        const auto elements = host.elements();
        const bool is_checked = detail::Internals::state(launch.queue()).check != detail::CheckMode::off;
        const Access access = is_checked && Use == Access::read_only ? Use : Access::read_write;
        Copy copy{{launch.queue().context(), elements.size(), {.access = access}}};
        if (detail::can_write(Use) && detail::can_write(slot.parameter().access))
            copy.output = {reinterpret_cast<std::uintptr_t>(elements.data()),
                           reinterpret_cast<std::uintptr_t>(elements.data() + elements.size())};
        if (!detail::can_read(Use) || elements.size() == 0)
            return copy;
        if (!launch.is_async()) {
            copy.buffer.write(launch.queue(), elements);
            return copy;
        }
        const Async on = launch.async();
        detail::Command upload{on};
        if constexpr (Host::owned)
            upload.keep_alive(host.held_);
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
