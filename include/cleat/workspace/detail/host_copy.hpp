/// \file
/// A host range that is passed to a kernel, and the temporary buffer that the kernel gets in its place.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <exception>

namespace cleat::inline CLEAT_ABI::detail {

/// The result of `in`, `out` or `inout`. `R` is a forwarded range's deduced type, and `Use` is the kernel's access.
template <class R, Access Use>
class HostArgument {
    using Plain = std::remove_cvref_t<R>;

public:
    static constexpr bool owned = Container<Plain> && !std::is_lvalue_reference_v<R>;
    static constexpr bool may_outlive_call = owned || is_borrowed<Plain>;
    static_assert(DeviceData<Value<R>>, "cleat: a kernel can take only a range of plain data");
    static_assert(!can_write(Use) || !std::is_const_v<Element<R>>, "cleat: out() and inout() need a writable range");
    static_assert(!can_write(Use) || !owned,
                  "cleat: a result in a temporary container would be lost: pass an lvalue to out() and inout(), or in "
                  "an asynchronous launch cleat::borrow(range)");

    explicit HostArgument(R&& range) : held_{hold(std::forward<R>(range))} {}

    [[nodiscard]] Borrowed<Element<R>> elements() const {
        if constexpr (Container<Plain>)
            return {std::data(*held_), std::size(*held_)};
        else
            return held_;
    }

    [[nodiscard]] std::shared_ptr<const void> owner() const {
        if constexpr (owned)
            return held_;
        else
            return nullptr;
    }

private:
    // Each launch reads a container's address and size afresh, so a container that a bound kernel refers to may be
    // resized.
    static auto hold(R&& range) {
        if constexpr (owned)
            return share<Plain>(std::forward<R>(range));
        else if constexpr (Container<Plain>)
            return std::addressof(range);
        else
            return Borrowed<Element<R>>{std::data(range), std::size(range)};
    }

    std::conditional_t<owned, std::shared_ptr<Plain>,
                       std::conditional_t<Container<Plain>, std::remove_reference_t<R>*, Borrowed<Element<R>>>>
        held_;
};

/// Waits for a transfer of the caller's memory if the launch throws, because the caller then has no event to wait for.
class TransferGuard {
public:
    TransferGuard() = default;
    TransferGuard(TransferGuard&&) noexcept = default;
    TransferGuard& operator=(TransferGuard&&) = delete;

    ~TransferGuard();

    void watch(Event transfer) noexcept { transfer_ = std::move(transfer); }

private:
    Event transfer_;
    int exceptions_ = std::uncaught_exceptions();
};

/// The buffer that replaces a host range during one launch.
template <class T>
struct HostCopy {
    Buffer<T> buffer;
    TransferGuard guard{};
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/host_copy.ipp>
#endif
