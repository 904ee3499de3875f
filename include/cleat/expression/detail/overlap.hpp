/// \file
/// Decides whether two windows share any byte.
#pragma once

#include <cleat/algorithm/detail/arguments.hpp>
#include <cleat/expression/detail/layout.hpp>

#include <numeric>

namespace cleat::inline CLEAT_ABI::detail {

/// Searches for a sum of multiples of some strides that falls in an interval. Each stride may be taken up to its extent
/// less 1 times.
class SumSearch {
public:
    /// The strides must be positive.
    explicit SumSearch(std::vector<Axis> axes) {
        std::sort(axes.begin(), axes.end(), [](const Axis& a, const Axis& b) { return a.stride < b.stride; });
        for (const Axis& axis : axes) {
            const Level below = levels_.empty() ? Level{} : levels_.back();
            const std::ptrdiff_t most = signed_size(axis.extent - 1);
            Level level{axis.stride, most, below.reach + most * axis.stride, std::gcd(below.divisor, axis.stride)};
            // If the smaller stride fills the gaps between the multiples of this stride, the two are one level.
            if (below.stride != 0 && axis.stride % below.stride == 0 && axis.stride / below.stride <= below.most + 1) {
                level.stride = below.stride;
                level.most = below.most + most * (axis.stride / below.stride);
                levels_.pop_back();
            }
            levels_.push_back(level);
        }
    }

    /// Returns whether a sum lies from `low` to `high`. It also returns true if the search takes too long.
    [[nodiscard]] bool finds(std::ptrdiff_t low, std::ptrdiff_t high) { return finds(levels_.size(), low, high); }

private:
    /// One stride. `reach` and `divisor` are the greatest sum and the common divisor of this and all smaller strides.
    struct Level {
        std::ptrdiff_t stride = 0, most = 0, reach = 0, divisor = 0;
    };

    [[nodiscard]] bool finds(std::size_t count, std::ptrdiff_t low, std::ptrdiff_t high) {
        if (high < 0 || count == 0)
            return high >= 0 && low <= 0;
        const Level& level = levels_[count - 1];
        if (low > level.reach || high / level.divisor * level.divisor < low)
            return false;
        const std::ptrdiff_t missing = low - (level.reach - level.most * level.stride);
        const std::ptrdiff_t least = missing > 0 ? (missing - 1) / level.stride + 1 : 0;
        for (std::ptrdiff_t times = least; times <= (std::min)(level.most, high / level.stride); ++times)
            if (--steps_left_ < 0 || finds(count - 1, low - times * level.stride, high - times * level.stride))
                return true;
        return false;
    }

    std::vector<Level> levels_;
    std::ptrdiff_t steps_left_ = 1'000'000;
};

class WindowFootprint final : public Footprint {
public:
    /// The layout's offset counts from the start of the hull. `order` identifies any reshaping between the call's
    /// positions and those of `shape`, and is 0 if there is none.
    WindowFootprint(const Layout& layout, const Shape& shape, std::uint64_t order)
        : layout_{layout}, shape_{shape}, order_{order} {}

    [[nodiscard]] Overlap compare(const RangeArgument& a, const RangeArgument& b) const override {
        const Bytes first = bytes_of(a), second = bytes_of(b);
        if (first.holds(second) || second.holds(first))
            return Overlap::same_positions;
        // Counting the second window's elements from its last to its first makes every stride positive.
        std::vector<Axis> axes;
        for (const Bytes* bytes : {&first, &second})
            for (const Axis& axis : bytes->axes)
                if (axis.stride != 0)
                    axes.push_back({axis.extent, std::abs(axis.stride)});
        const std::ptrdiff_t distance =
            signed_size(b.hull().start() + b.bytes) - second.width - signed_size(a.hull().start());
        return SumSearch{axes}.finds(distance - first.width + 1, distance + second.width - 1) ? Overlap::other
                                                                                              : Overlap::none;
    }

private:
    /// The elements of a range, in the order of the call's positions.
    struct Bytes {
        std::ptrdiff_t first, width;
        std::vector<Axis> axes;
        std::uint64_t order;

        /// Whether each element holds the other's element of the same position, as a struct holds its field.
        [[nodiscard]] bool holds(const Bytes& other) const {
            return axes == other.axes && order == other.order && first <= other.first &&
                   other.first + other.width <= first + width;
        }
    };

    [[nodiscard]] static Bytes bytes_of(const RangeArgument& range) {
        const Shape whole{range.operand.count};
        const WindowFootprint own = range.footprint ? static_cast<const WindowFootprint&>(*range.footprint)
                                                    : WindowFootprint{row_major(whole), whole, 0};
        const std::ptrdiff_t pitch = signed_size(range.pitch);
        Bytes bytes{signed_size(range.hull().start()) + own.layout_.offset * pitch, signed_size(range.element.size),
                    merged_axes(own.layout_, own.shape_), own.order_};
        for (Axis& axis : bytes.axes)
            axis.stride *= pitch;
        return bytes;
    }

    Layout layout_;
    Shape shape_;
    std::uint64_t order_;
};

} // namespace cleat::inline CLEAT_ABI::detail
