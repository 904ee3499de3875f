/// \file
/// A buffer's elements, mapped into host memory for the length of a scope.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/runtime/future.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// A contiguous range over a mapped buffer. A mapping is move-only, and keeps its buffer and its queue alive. Its
/// destructor unmaps the buffer, and blocks until every queue sees what was written.
///
/// \snippet memory.cpp Mapping
template <class T>
class Mapping {
public:
    using value_type = std::remove_const_t<T>; ///< The element type.

    /// Makes an empty `Mapping`, which converts to false.
    Mapping() = default;
    /// Takes over the other mapping, and leaves it empty.
    Mapping(Mapping&&) noexcept = default;
    /// Unmaps this mapping, takes over the other mapping, and leaves the other mapping empty.
    Mapping& operator=(Mapping&&) noexcept = default;

    /// The address of the first element. Throws if the mapping is default-constructed, moved from or unmapped.
    [[nodiscard]] T* data() const { return static_cast<T*>(region().data()); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return region().bytes() / sizeof(T); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// An iterator to the first element.
    [[nodiscard]] T* begin() const { return data(); }
    /// An iterator past the last element.
    [[nodiscard]] T* end() const { return data() + size(); }

    /// Returns one element. Throws for an index past the end.
    T& operator[](Size index) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE, {"index ", std::size_t{index}, " is past the ", size(), " mapped elements"});
        return data()[index];
    }

    /// False if the mapping is empty: default-constructed, moved from or unmapped.
    explicit operator bool() const noexcept { return region_ != nullptr; }

    /// Unmaps the buffer now, and blocks as the destructor does. Throws any failure, which the destructor would only
    /// log.
    void unmap() {
        if (const auto released = std::move(region_))
            released->unmap();
    }

private:
    friend detail::Internals;
    explicit Mapping(std::shared_ptr<detail::MappedMemory> region) noexcept : region_{std::move(region)} {}

    [[nodiscard]] const detail::MappedMemory& region() const {
        if (!region_) [[unlikely]]
            detail::fail_empty("Mapping");
        return *region_;
    }

    std::shared_ptr<detail::MappedMemory> region_; ///< Never shared. The pointer carries the derived class's deleter.
};

namespace detail {

/// Maps `memory` with the class `Mapped`, and returns the mapping as a `View`, or as a `Future<View>` if `on` is
/// asynchronous. A cancelled command gives an empty view.
template <class View, class Mapped, QueueOrAsync On, class Memory>
auto map_as(const On& on, const Memory& memory, Access access) {
    Command command{on};
    View view = command.will_run() ? Internals::make<View>(share<Mapped>(command, memory, access)) : View{};
    if constexpr (is_async<On>)
        return Future<View>{command.event(), share<View>(std::move(view))};
    else
        return view;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
