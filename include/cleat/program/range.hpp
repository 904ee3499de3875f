/// \file
/// The work-items of a launch.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/extent.hpp>

namespace cleat::inline CLEAT_ABI {

class Range;

namespace detail {
struct KernelLaunch;
struct RangeAccess;

/// Enqueues a range from `each` or `tuned`. It is a pointer, so that only a file that calls those compiles their code.
using EnqueueRange = void (*)(const KernelLaunch&);
} // namespace detail

/// The work-items of a launch, in one to three dimensions: `n`, `{width, height}` or `Range{n}.group(64)`.
///
/// \snippet program.cpp Range
class Range {
public:
    /// A range of `x` work-items.
    template <IntegerValue T>
    constexpr Range(T x) : size_{x} {}
    /// A range of `x` work-items.
    constexpr Range(Size x) : size_{x} {}
    /// A range in two dimensions.
    constexpr Range(Size x, Size y) : size_{x, y} {}
    /// A range in three dimensions.
    constexpr Range(Size x, Size y, Size z) : size_{x, y, z} {}
    /// A range with the dimensions of an extent, such as an image's.
    constexpr Range(const Extent& extent) : size_{extent} {}

    /// Returns the same range in work-groups of this size, given for each dimension. The size must divide the range.
    /// For a range from `tuned`, this is the work-group that another shape must beat.
    template <std::convertible_to<Size>... Sizes>
    [[nodiscard]] constexpr Range group(Size x, Sizes... rest) const {
        Range range = *this;
        range.group_ = per_dimension(Extent{x, rest...}, "work-group size");
        if (detail::volume(range.group_.values()) == 0)
            detail::fail(CL_INVALID_WORK_GROUP_SIZE, {"a work-group size cannot be 0"});
        return range;
    }

    /// Returns the same range with its global ids starting here, given for each dimension.
    template <std::convertible_to<Size>... Sizes>
    [[nodiscard]] constexpr Range offset(Size x, Sizes... rest) const {
        Range range = *this;
        range.offset_ = per_dimension(Offset{x, rest...}, "offset");
        return range;
    }

    /// Returns the same range, grown at launch to whole work-groups. The kernel must test its own bound. Without a
    /// `group`, cleat chooses a work-group size that suits the kernel.
    [[nodiscard]] constexpr Range round_up() const {
        Range range = *this;
        range.rounds_up_ = true;
        return range;
    }

    /// The number of work-items, before rounding.
    [[nodiscard]] constexpr const Extent& size() const noexcept { return size_; }
    /// The work-group size. It has no dimensions if the choice is left to the kernel or the driver.
    [[nodiscard]] constexpr const Extent& group() const noexcept { return group_; }
    /// The first global id. It has no dimensions if no offset was given.
    [[nodiscard]] constexpr const Offset& offset() const noexcept { return offset_; }
    /// Whether `round_up` was asked for.
    [[nodiscard]] constexpr bool rounds_up() const noexcept { return rounds_up_; }
    /// Whether the range came from `each`.
    [[nodiscard]] constexpr bool independent() const noexcept { return independent_; }

private:
    friend detail::RangeAccess;

    template <class Axes>
    constexpr const Axes& per_dimension(const Axes& axes, const char* what) const {
        if (axes.dimensions() != size_.dimensions())
            detail::fail(CL_INVALID_WORK_DIMENSION,
                         {"a Range of ", size_.dimensions(), " dimensions needs as many in its ", what, ": got ",
                          axes.dimensions()});
        return axes;
    }

    Extent size_;
    Extent group_;
    Offset offset_;
    bool rounds_up_ = false;
    bool independent_ = false;
    detail::EnqueueRange enqueue_ = nullptr;
};

struct detail::RangeAccess {
    static constexpr EnqueueRange enqueue(const Range& range) noexcept { return range.enqueue_; }

    static constexpr Range make(const Extent& items, EnqueueRange call, bool independent) {
        Range range{items};
        range.enqueue_ = call;
        range.independent_ = independent;
        if (!std::is_constant_evaluated())
            keep_module_loaded();
        return range;
    }
};

} // namespace cleat::inline CLEAT_ABI
