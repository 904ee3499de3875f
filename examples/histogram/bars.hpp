// Draws the counts of the 256 values of a byte.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <string>

using Counts = std::array<std::uint64_t, 256>;

inline double percent(std::uint64_t part, std::uint64_t whole) {
    return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

// One bar for every 16 values. `total` is the sum of the counts, and is not 0.
inline void print_bars(const Counts& counts, std::uint64_t total) {
    std::array<std::uint64_t, 16> rows{};
    for (std::size_t value = 0; value < counts.size(); ++value)
        rows[value / 16] += counts[value];
    const std::uint64_t longest = *std::max_element(rows.begin(), rows.end());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string bar(static_cast<std::size_t>(std::ceil(percent(rows[row], longest) / 2)), '#');
        std::printf("  %3zu-%-3zu %5.1f%% |%s\n", 16 * row, 16 * row + 15, percent(rows[row], total), bar.c_str());
    }
}

inline void print_most_common(const Counts& counts, std::uint64_t total) {
    std::array<std::size_t, 256> values{};
    std::iota(values.begin(), values.end(), 0U);
    std::stable_sort(values.begin(), values.end(), [&](std::size_t a, std::size_t b) { return counts[a] > counts[b]; });
    std::printf("Most common:");
    for (std::size_t place = 0; place < 4 && counts[values[place]] != 0; ++place) {
        const std::size_t value = values[place];
        std::printf("%s %zu", place == 0 ? "" : ",", value);
        if (value >= ' ' && value <= '~')
            std::printf(" '%c'", static_cast<char>(value));
        std::printf(" (%.1f%%)", percent(counts[value], total));
    }
    std::putchar('\n');
}
