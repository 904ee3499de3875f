/// \file
/// Shared virtual memory: one address for the host and the devices.
#pragma once

#include <cleat/core/detail/number.hpp>
#include <cleat/memory/detail/host/held_memory.hpp>
#include <cleat/memory/detail/svm_state.hpp>
#include <cleat/memory/mapping.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {

/// Elements of type `T` in shared virtual memory, so pointers into them mean the same on the host and in kernels.
/// Copies share them, and they are freed once the last copy is gone and the commands that use them are done.
/// Its commands take a `Queue` or `queue.async(...)`, and behave as a `Buffer`'s do.
template <class T>
class SvmBuffer : public detail::Shared<SvmBuffer<T>, detail::SvmState> {
    static_assert(DeviceData<T>, "cleat: the elements must be DeviceData: plain data that is no pointer");

public:
    using value_type = T; ///< The element type.

    SvmBuffer() = default;

    /// `count` elements, not initialised; 0 is valid. Throws unless every device of the context has this level.
    SvmBuffer(const Context& in, Size count, SvmLevel sharing = SvmLevel::coarse) {
        this->state_ = detail::share<detail::SvmState>(in, count, sizeof(T), alignof(T), sharing, detail::SvmCalls{});
    }

    /// A copy of a host range, in the queue's context. Blocks until every queue sees it.
    template <HostRange<T> R>
    SvmBuffer(const Queue& queue, const R& host, SvmLevel sharing = SvmLevel::coarse)
        : SvmBuffer{queue.context(), std::size(host), sharing} {
        write(queue, host);
    }

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return size_bytes() / sizeof(T); }
    /// The size in bytes.
    [[nodiscard]] std::size_t size_bytes() const { return this->state().bytes; }
    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return this->state().context; }
    /// The level that it was made with.
    [[nodiscard]] SvmLevel level() const { return this->state().level; }
    /// The address of the first element. At the coarse level the host may follow it only while it is mapped.
    [[nodiscard]] T* native() const { return static_cast<T*>(this->state().data); }

    /// The elements with no mapping, to use between kernels. Throws at the coarse level.
    [[nodiscard]] std::span<T> span() const {
        if (level() == SvmLevel::coarse)
            detail::fail(CL_INVALID_OPERATION, {"the host reaches coarse-grained SVM only through map()"});
        return {native(), size()};
    }

    /// Copies a host range in. An asynchronous write takes an rvalue container or `borrow(range)`.
    template <QueueOrAsync On, HostRange<T> R>
    auto write(const On& on, R&& host) const {
        detail::Command command = prepare(on, writing, std::size(host));
        const detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_svm_copy(command, this->state(), writing, native(), memory.data(), size_bytes(), true);
        return command.result<On>();
    }

    /// All elements, as a `std::vector<T>` or a `Future` of one.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        detail::Command command = prepare(on, reading, size());
        return detail::produce<On>(command, std::vector<T>(size()), [&](std::vector<T>& host) {
            detail::enqueue_svm_copy(command, this->state(), reading, host.data(), native(), size_bytes(), true);
        });
    }

    /// Copies into a host range. An asynchronous read takes `borrow(range)` and returns an `Event`, or takes an
    /// rvalue container and returns a `Future` of it.
    template <QueueOrAsync On, WritableHostRange<T> R>
    auto read(const On& on, R&& host) const {
        detail::Command command = prepare(on, reading, std::size(host));
        detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_svm_copy(command, this->state(), reading, memory.data(), native(), size_bytes(), true);
        return memory.filled();
    }

    /// One element, as a `T` or a `Future` of one.
    template <QueueOrAsync On>
    [[nodiscard]] auto read_at(const On& on, Size index) const {
        detail::Command command = prepare(on, reading, size());
        const T* const from = element(index, reading);
        return detail::produce<On>(command, T{}, [&](T& host) {
            detail::enqueue_svm_copy(command, this->state(), reading, &host, from, sizeof(T), true);
        });
    }

    /// Sets one element.
    template <QueueOrAsync On>
    auto write_at(const On& on, Size index, const detail::Checked<T>& value) const {
        detail::Command command = prepare(on, writing, size());
        T* const to = element(index, writing);
        std::array<T, 1> one{value};
        const detail::HostMemory<On, std::array<T, 1>> memory{command, one};
        detail::enqueue_svm_copy(command, this->state(), writing, to, memory.data(), sizeof(T), true);
        return command.result<On>();
    }

    /// Sets every element.
    template <QueueOrAsync On>
    auto fill(const On& on, const detail::Checked<T>& given) const {
        const T& value = given;
        detail::Command command = prepare(on, "fill an SvmBuffer", size());
        detail::enqueue_svm_fill(command, *this->state_, &value, sizeof(T));
        return command.result<On>();
    }

    /// Copies to another of the same size.
    template <QueueOrAsync On>
    auto copy_to(const On& on, const SvmBuffer& to) const {
        constexpr const char* action = "copy an SvmBuffer";
        detail::Command command = prepare(on, action, to.size());
        detail::use_svm(command, to.state_, "copy to an SvmBuffer");
        if (to == *this)
            detail::fail(CL_MEM_COPY_OVERLAP, {"cannot copy an SvmBuffer to itself"});
        detail::enqueue_svm_copy(command, this->state(), action, to.native(), native(), size_bytes(), false);
        return command.result<On>();
    }

    /// The elements as a `Mapping<T>`, or a `Future` of one, to read and write.
    template <QueueOrAsync On>
    [[nodiscard]] auto map(const On& on) const {
        return detail::map_as<Mapping<T>, detail::MappedSvm>(on, this->shared_state(), Access::read_write);
    }

    /// Like `map`, as a `Mapping<const T>`: nothing is copied back.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_read(const On& on) const {
        return detail::map_as<Mapping<const T>, detail::MappedSvm>(on, this->shared_state(), Access::read_only);
    }

    /// Like `map`, to overwrite every element: the old values are not fetched.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_write(const On& on) const {
        return detail::map_as<Mapping<T>, detail::MappedSvm>(on, this->shared_state(), Access::write_only);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "SvmBuffer";
    static constexpr const char* reading = "read an SvmBuffer";
    static constexpr const char* writing = "write an SvmBuffer";

    [[nodiscard]] T* element(std::size_t index, const char* action) const {
        if (index >= size())
            detail::fail(CL_INVALID_VALUE,
                         {"cannot ", action, ": index ", index, " is past its ", size(), " elements"});
        return native() + index;
    }

    template <class On>
    detail::Command prepare(const On& on, const char* action, std::size_t other_size) const {
        detail::Command command{on};
        detail::use_svm(command, this->shared_state(), action);
        if (other_size != size())
            detail::fail(CL_INVALID_VALUE,
                         {"cannot ", action, ": it has ", size(), " elements and the other side has ", other_size});
        return command;
    }
};

/// \cond
template <ContiguousRange R>
SvmBuffer(const Queue&, const R&, SvmLevel = SvmLevel::coarse) -> SvmBuffer<detail::Value<R>>;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
