// Keys whose ties show whether a sort is stable.
#pragma once

#include "records.hpp"

#include <cmath>

namespace test {

/// Returns numbers with many ties. Both zeros and all the NaNs are ties whose bits differ.
inline std::vector<float> tied_keys(std::size_t count) {
    std::vector<float> keys = random_below<float>(count, count / 4 + 9);
    for (std::uint32_t i = 0; i < count; ++i)
        keys[i] = keys[i] == 1 ? -0.0F : keys[i] == 2 ? std::bit_cast<float>(0x7FC0'0000U + i) : keys[i];
    return keys;
}

inline bool sorts_before(float a, float b) { return !std::isnan(a) && (std::isnan(b) || a < b); }

/// Sorts the valid segments, as `segmented_sort` does if the offsets that are in range never decrease.
inline std::vector<float> with_sorted_segments(std::vector<float> keys, const std::vector<int>& offsets) {
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
        if (0 <= offsets[s] && offsets[s] <= offsets[s + 1] && std::cmp_less_equal(offsets[s + 1], keys.size()))
            std::stable_sort(keys.begin() + offsets[s], keys.begin() + offsets[s + 1], sorts_before);
    return keys;
}

/// Checks that `segmented_sort`, told to skip bad segments, turns `keys` into `expected`.
inline void check_segmented_sort(const Rig& rig, const std::vector<float>& keys, const std::vector<int>& offsets,
                                 const std::vector<float>& expected) {
    CAPTURE(rig.name, keys.size(), offsets.size());
    const Guarded on_keys{rig.queue, keys};
    const Guarded on_offsets{rig.queue, offsets};
    cleat::segmented_sort(rig.queue, on_keys.slice, on_offsets.slice, {}, cleat::BadIndex::skip);
    on_keys.check(expected);
}

} // namespace test
