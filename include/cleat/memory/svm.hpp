/// \file
/// Shared virtual memory: one address for the host and the devices.
#pragma once

#include <cleat/memory/buffer_commands.hpp>
#include <cleat/memory/detail/svm_state.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {

/// Elements of type `T` in shared virtual memory, so a pointer to an element is valid both on the host and in kernels.
/// Copies of an `SvmBuffer` share the elements. The memory is freed once the last copy is destroyed and the commands
/// that use the memory are done. `BufferCommands` gives the rules that its commands share.
///
/// \snippet memory.cpp SvmBuffer
template <class T>
class SvmBuffer : public SharedObject<SvmBuffer<T>, detail::SvmState>, public BufferCommands<SvmBuffer<T>, T> {
public:
    /// Makes an empty `SvmBuffer`, which converts to false.
    SvmBuffer() = default;

    /// Allocates `count` uninitialised elements; 0 is valid. Throws unless every device of the context supports the
    /// level.
    SvmBuffer(const Context& in, Size count, SvmLevel sharing = SvmLevel::coarse) {
        this->state_ = detail::share<detail::SvmState>(in, count, sizeof(T), alignof(T), sharing, detail::SvmCalls{});
    }

    /// Creates a copy of a host range in the queue's context. Blocks until every queue sees the data.
    template <HostRange<T> R>
    SvmBuffer(const Queue& queue, const R& host, SvmLevel sharing = SvmLevel::coarse)
        : SvmBuffer{queue.context(), std::size(host), sharing} {
        this->write(queue, host);
    }

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return size_bytes() / sizeof(T); }
    /// The size in bytes.
    [[nodiscard]] std::size_t size_bytes() const { return this->state().bytes; }
    /// The context that the memory belongs to.
    [[nodiscard]] Context context() const { return this->state().context; }
    /// The level that the memory was allocated with.
    [[nodiscard]] SvmLevel level() const { return this->state().level; }
    /// The address of the first element. At the coarse level, the host may dereference it only while the memory is
    /// mapped.
    [[nodiscard]] T* native() const { return static_cast<T*>(this->state().data); }

    /// Returns the elements without mapping them, for use while no command uses them. Throws at the coarse level.
    [[nodiscard]] std::span<T> span() const {
        if (level() == SvmLevel::coarse)
            detail::fail(CL_INVALID_OPERATION, {"the host reaches coarse-grained SVM only through map()"});
        return {native(), size()};
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "SvmBuffer";
};

/// \cond
template <ContiguousRange R>
SvmBuffer(const Queue&, const R&, SvmLevel = SvmLevel::coarse) -> SvmBuffer<RangeValue<R>>;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
