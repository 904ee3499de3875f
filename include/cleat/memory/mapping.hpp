/// \file
/// A buffer's elements, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/runtime/future.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// A contiguous range over a mapped buffer. Move-only. It keeps its buffer and its queue alive, and at its end
/// blocks until every queue sees what was written.
template <class T>
class Mapping {
public:
    using value_type = std::remove_const_t<T>; ///< The element type.

    Mapping() = default;
    /// \cond
    explicit Mapping(std::shared_ptr<detail::MappedMemory> region) noexcept : region_{std::move(region)} {}
    /// \endcond
    /// Takes over the other mapping, and leaves it empty.
    Mapping(Mapping&&) noexcept = default;
    /// Unmaps this mapping, takes over the other mapping, and leaves that empty.
    Mapping& operator=(Mapping&&) noexcept = default;

    /// The first element. Throws once the mapping is empty.
    [[nodiscard]] T* data() const { return static_cast<T*>(region().data()); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return region().bytes() / sizeof(T); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// The first element.
    [[nodiscard]] T* begin() const { return data(); }
    /// Past the last element.
    [[nodiscard]] T* end() const { return data() + size(); }

    /// An element. Throws for an index past the end.
    T& operator[](Size index) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE, {"index ", std::size_t{index}, " is past the ", size(), " mapped elements"});
        return data()[index];
    }

    /// False when default-constructed, moved from or unmapped.
    explicit operator bool() const noexcept { return region_ != nullptr; }

    /// Ends the mapping early, and throws a failure that the destructor could only log.
    void unmap() {
        if (const auto ending = std::move(region_))
            ending->unmap();
    }

private:
    [[nodiscard]] const detail::MappedMemory& region() const {
        if (!region_) [[unlikely]]
            detail::fail_empty("Mapping");
        return *region_;
    }

    std::shared_ptr<detail::MappedMemory> region_; ///< Never shared. The pointer carries the derived class's deleter.
};

namespace detail {

/// A `Mapping<Seen>` of `memory` through the class `Mapped`, or in the asynchronous form a `Future` of one.
template <class View, class Mapped, QueueOrAsync On, class Memory>
auto map_as(const On& on, const Memory& memory, Access access) {
    Command command{on};
    View view = command.will_run() ? View{share<Mapped>(command, memory, access)} : View{};
    if constexpr (is_async<On>)
        return Future<View>{command.event(), share<View>(std::move(view))};
    else
        return view;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
