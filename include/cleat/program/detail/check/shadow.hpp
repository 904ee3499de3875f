/// \file
/// Which arguments a checked kernel gets a guarded copy of, and what a damaged guard means.
///
/// The guards cannot lie beside the buffer itself: `native()` must be a whole buffer, and a slice has neighbours.
#pragma once

#include <cleat/program/detail/launch/launch_check.hpp>

#include <algorithm>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// Up to this size a copy costs little beside the wait for the launch. So such a buffer is guarded even if it is only
/// read, and a read past its end gives a NaN.
inline constexpr std::size_t small_shadow = 1 << 20;

/// Returns the size of each guard of a copy of so many bytes.
constexpr std::size_t guard_for(std::size_t bytes) { return std::clamp<std::size_t>(bytes / 16, 64 << 10, 4 << 20); }

/// Returns how far a kernel overruns a buffer of so many bytes if each work-item takes one element. Many correct
/// kernels have more work-items than elements, so the answer is limited unless the range looks like the buffer's size
/// in bytes. A buffer that is only read, and is far smaller than the range, is taken for a table.
constexpr std::size_t overrun_for(std::size_t bytes, std::size_t element, std::size_t items, bool writes) {
    constexpr std::size_t most_rounding = 8192, limit = 256 << 20, most_items_per_element = 16;
    const std::size_t reach = saturating_multiply(items, element), overrun = (std::max)(reach, bytes) - bytes;
    if (items >= bytes && items - bytes < most_rounding)
        return overrun;
    const bool is_table = !writes && bytes != 0 && reach / most_items_per_element > bytes;
    return is_table ? 0 : (std::min)(overrun, limit);
}

/// The device memory of a shadow.
struct ShadowMemory {
    cl_mem copy = nullptr;
    cl_mem before = nullptr; ///< The data as it was before the kernel. It is null if the whole copy is copied back.
    cl_mem found = nullptr;  ///< Two words for each shadow: the first damaged guard, and the first forbidden value.
    cl_uint slot = 0;        ///< Which pair of words belongs to this shadow.
};

/// A guarded copy of one argument, or of several that overlap.
struct Shadow {
    std::list<BufferUse> uses;      ///< The arguments that write come first.
    std::size_t begin = 0, end = 0; ///< The part of the root buffer that is copied.
    std::size_t front = 0;          ///< Where the data starts in the copy.
    std::size_t total = 0;          ///< The size of the copy with both guards.
    std::size_t overrun = 0;        ///< The greatest overrun of the arguments.
    bool is_read_only = false;      ///< The buffer's access forbids kernels to change it.
    ShadowMemory memory{};

    [[nodiscard]] BufferState& root() const { return *uses.front().root; }
    [[nodiscard]] std::size_t bytes() const { return end - begin; }
    [[nodiscard]] bool writes() const { return uses.front().writes; }
    [[nodiscard]] bool is_copied_back_whole() const { return !memory.before && writes() && bytes() != 0; }
    [[nodiscard]] std::size_t place_of(const BufferUse& use) const { return front + use.begin - begin; }

    /// Sets `front` and `total` so that each argument keeps its alignment. The rear guard covers the overrun, as far as
    /// `total` stays within `room`.
    CLEAT_SETUP void lay_out(std::size_t alignment, bool guarded, std::size_t room) {
        const auto rounded = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
        const auto address = uses.front().offset_bytes != 0 ? reinterpret_cast<std::uintptr_t>(root().user_memory) : 0;
        const std::size_t guard = guarded ? rounded(guard_for(bytes())) : 0;
        front = guard + (guarded || uses.size() > 1 ? (address + begin) % alignment : 0);
        total = guarded ? rounded(front + bytes()) + guard : front + bytes();
        if (guarded && room > total)
            total += (std::min)(overrun, room - total) / alignment * alignment;
    }

    /// Returns the type whose NaNs are looked for. There is none unless all the arguments that write have one type.
    [[nodiscard]] CLEAT_SETUP TypeInfo real_type() const {
        const TypeInfo& type = uses.front().type;
        const bool agree = std::all_of(uses.begin(), uses.end(), [&](const BufferUse& use) {
            return !use.writes || (use.type.scalar == type.scalar && use.type.lanes == type.lanes);
        });
        return agree && writes() && is_floating(type.scalar) ? type : TypeInfo{};
    }

    /// Returns the argument that is nearest to a place in the copy.
    [[nodiscard]] CLEAT_SETUP const BufferUse& nearest(std::size_t place) const {
        return *std::min_element(uses.begin(), uses.end(),
                                 [&](auto& a, auto& b) { return distance(a, place) < distance(b, place); });
    }

    /// Describes a write to a place in the copy, in terms of the nearest argument.
    [[nodiscard]] CLEAT_SETUP std::string describe_write(std::size_t place, std::string_view what) const {
        const BufferUse& use = nearest(place);
        std::string others;
        for (const BufferUse& other : uses)
            if (&other != &use && distance(other, place) == distance(use, place))
                append(others, {"; or else ", other.subject, " did, which is the same memory"});
        const std::size_t first = place_of(use), size = use.type.size;
        return text({use.subject, ": wrote ", what, "element ", place < first ? "-" : "",
                     place < first ? (first - place + size - 1) / size : (place - first) / size, " of ",
                     use.bytes / size, others});
    }

    /// An argument that is only read is further away than any argument that is written.
    [[nodiscard]] std::pair<bool, std::size_t> distance(const BufferUse& use, std::size_t place) const {
        const std::size_t first = place_of(use), last = first + use.bytes - 1;
        return {use.writes != writes(), place < first ? first - place : place - (std::min)(place, last)};
    }
};

/// Returns the shadows, with the largest first. Unless `all` is set, large buffers that are only read get no shadow,
/// unless the range suggests a read far past their end.
CLEAT_SETUP inline std::list<Shadow> plan_shadows(std::list<BufferUse> uses, bool all) {
    std::list<Shadow> shadows;
    while (!uses.empty()) {
        Shadow shadow{{}, uses.front().begin, uses.front().end()};
        const BufferState* const root = uses.front().root.get();
        shadow.is_read_only = root->options.access == Access::read_only;
        const auto overlaps = [&](const BufferUse& use) {
            return use.root.get() == root && use.bytes != 0 && shadow.bytes() != 0 && use.begin < shadow.end &&
                   shadow.begin < use.end();
        };
        for (auto next = uses.begin(); next != uses.end(); next = std::find_if(uses.begin(), uses.end(), overlaps)) {
            shadow.begin = (std::min)(shadow.begin, next->begin);
            shadow.end = (std::max)(shadow.end, next->end());
            shadow.overrun = (std::max)(shadow.overrun, next->overrun);
            const auto reader =
                std::find_if(shadow.uses.begin(), shadow.uses.end(), [](auto& use) { return !use.writes; });
            shadow.uses.splice(reader, uses, next);
        }
        const auto smaller = [&](const Shadow& other) { return other.bytes() < shadow.bytes(); };
        if (const auto place = std::find_if(shadows.begin(), shadows.end(), smaller);
            all || shadow.writes() || shadow.bytes() <= small_shadow || shadow.overrun > guard_for(shadow.bytes()))
            shadows.insert(place, std::move(shadow));
    }
    return shadows;
}

/// Returns a signalling NaN, which any arithmetic changes. Each argument has its own NaN, so that a copy from one
/// argument's guard to another's is a change too.
inline uint2 guard_pattern(const BufferUse& use) {
    const cl_uint low = 0xC3 + use.index % 32;
    if (use.type.scalar == Scalar::f16)
        return uint2::all((0x7D00 + low) * 0x10001);
    return {0x7FA59B00 + low, (use.type.scalar == Scalar::f64 ? 0x7FF59B00 : 0x7FA59B00) + low};
}

} // namespace cleat::inline CLEAT_ABI::detail
