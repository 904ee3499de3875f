// Test pixels, and the skip for a format that the runtime lacks.
#pragma once

#include "support/test.hpp"

#include <cleat/program/image_arguments.hpp>

namespace test {

/// Pixels that all differ, up to 65536 of them.
inline std::vector<cleat::rgba8> pixels(std::size_t count, std::size_t first = 0) {
    std::vector<cleat::rgba8> all;
    for (std::size_t i = first; i < first + count; ++i)
        all.push_back({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8U),
                       static_cast<std::uint8_t>(i * 7 + 3), static_cast<std::uint8_t>(255 - i)});
    return all;
}

inline std::size_t count(const cleat::Extent& size) { return size[0] * size[1] * size[2]; }

/// Calls `visit(x, y, z)` for each position, row by row.
template <class Visit>
void for_each(const cleat::Extent& size, Visit visit) {
    for (std::size_t z = 0; z < size[2]; ++z)
        for (std::size_t y = 0; y < size[1]; ++y)
            for (std::size_t x = 0; x < size[0]; ++x)
                visit(x, y, z);
}

} // namespace test

#define SKIP_UNLESS_SUPPORTED(...)                                                                                     \
    SKIP_UNLESS(__VA_ARGS__::supported(test::context()), "the device lacks " #__VA_ARGS__)
