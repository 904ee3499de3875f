/// \file
/// The work-items of a launch.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/extent.hpp>
#include <cleat/program/detail/build/unsplit.hpp>

namespace cleat::inline CLEAT_ABI {

class Range;

namespace detail {
struct KernelLaunch;
struct RangeAccess;

/// Enqueues a range from `tuned`. A range holds it as a pointer, so that a file without `tuned` does not compile it.
using Tuner = void (*)(const KernelLaunch&);
} // namespace detail

/// The work-items of a launch, in one to three dimensions: `n`, `{width, height}` or `Range{n}.group(64)`.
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

    /// The same range in work-groups of this size, given for each dimension. It must divide the range.
    /// Throws for a range from `tuned`.
    template <std::convertible_to<Size>... Sizes>
    [[nodiscard]] constexpr Range group(Size x, Sizes... rest) const {
        if (tuner_)
            detail::fail(CL_INVALID_WORK_GROUP_SIZE, {"tuned() chooses the work-group, so it takes no group()"});
        Range range = *this;
        range.group_ = per_dimension(Extent{x, rest...}, "work-group size");
        if (detail::volume(range.group_.values()) == 0)
            detail::fail(CL_INVALID_WORK_GROUP_SIZE, {"a work-group size cannot be 0"});
        return range;
    }

    /// The same range with its global ids starting here, given for each dimension.
    template <std::convertible_to<Size>... Sizes>
    [[nodiscard]] constexpr Range offset(Size x, Sizes... rest) const {
        Range range = *this;
        range.offset_ = per_dimension(Offset{x, rest...}, "offset");
        return range;
    }

    /// The same range, grown at launch to whole work-groups. The kernel must test its own bound.
    /// Without a `group`, one that suits the kernel is chosen.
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
    friend constexpr Range each(const Extent& items);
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
    detail::FindUnsplit find_unsplit_ = nullptr;
    detail::Tuner tuner_ = nullptr;
};

struct detail::RangeAccess {
    static FindUnsplit find_unsplit(const Range& range) noexcept { return range.find_unsplit_; }
    static constexpr Tuner tuner(const Range& range) noexcept { return range.tuner_; }
    static constexpr void set_tuner(Range& range, Tuner given) noexcept { range.tuner_ = given; }
};

/// Work-items that are independent of one another, at full speed for any size: `each(n)` or `each({w, h})`.
/// They run as whole work-groups plus a remainder, unless that could change what the kernel computes.
[[nodiscard]] constexpr Range each(const Extent& items) {
    Range range{items};
    range.independent_ = true;
    range.find_unsplit_ = detail::find_unsplit;
    if (!std::is_constant_evaluated())
        detail::keep_module_loaded();
    return range;
}

/// Independent work-items in two or three dimensions: `each(w, h)`.
template <std::convertible_to<Size>... Sizes>
[[nodiscard]] constexpr Range each(Size x, Size y, Sizes... z) {
    return each(Extent{x, y, z...});
}

} // namespace cleat::inline CLEAT_ABI
