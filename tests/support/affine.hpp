// One kernel for the tests of the command path. They all share its source, as PoCL compiles each source and group anew.
#pragma once

#include "support/test.hpp"

#include <cleat/program/kernel.hpp>

#include <cstring>

namespace test {

using Uints = std::vector<unsigned>;

/// `affine(x, a, b, spins)` sets each element to `a * x + b`. Two such launches do not commute, so the result shows
/// their order. The first work-item spins between its load and its store.
inline constexpr const char* affine_source = R"(
    kernel void affine(global uint* x, uint a, uint b, uint spins) {
        const size_t i = get_global_id(0);
        const uint old = x[i];
        if (i == 0)
            for (volatile uint turn = 0; turn < spins; ++turn) {}
        x[i] = a * old + b;
    })";

/// A prime, so that `each` and `tuned` launch it in pieces. As `unsigned` it is over the 32 KiB that a driver copies.
inline constexpr std::size_t prime_size = 10007;

inline cleat::Kernel affine_kernel(const cleat::Context& context) {
    return {cleat::Program{context, affine_source}, "affine"};
}

/// A new context, with `CLEAT_CHECK` on or off whatever the environment says.
inline cleat::Context new_context(bool checked) {
    const ScopedVariable check{"CLEAT_CHECK", checked ? "1" : "0"};
    return cleat::Context{device()};
}

/// While it lives, `tuned` finds no earlier run's winner on disk, and so makes its trials.
struct Untuned : ScopedVariable {
    Untuned() : ScopedVariable{"CLEAT_CACHE", "off"} {}
};

/// Whether all elements have the same bytes.
template <class T>
bool is_uniform(const std::vector<T>& values) {
    return values.empty() || std::memcmp(values.data(), values.data() + 1, (values.size() - 1) * sizeof(T)) == 0;
}

inline bool all_are(const Uints& values, unsigned value) { return is_uniform(values) && values.at(0) == value; }

/// No driver takes a pattern of 12 bytes, so cleat fills with several commands.
struct Triple {
    unsigned a, b, c;
};

} // namespace test
