// What the tests of building share.
#pragma once

#include "program/source/scratch.hpp"

#include <cleat/program/kernel.hpp>
#include <cleat/program/link.hpp>

namespace building {

/// Skips the cache, for tests that are about the compiler.
inline cleat::Program fresh(cleat::Source source, std::string flags = {}) {
    return {test::context(), std::move(source), {.flags = std::move(flags), .cache = false}};
}

/// Runs one work-item of `kernel(global T* out, arguments...)`, and returns `count` elements of `out`.
template <class T, class... Args>
std::vector<T> outputs(const cleat::Program& program, const char* kernel, std::size_t count, const Args&... arguments) {
    const cleat::Buffer<T> out{test::context(), count};
    cleat::Kernel{program, kernel}(test::queue(), 1, out, arguments...);
    return out.read(test::queue());
}

template <class T, class... Args>
T output(const cleat::Program& program, const char* kernel, const Args&... arguments) {
    return outputs<T>(program, kernel, 1, arguments...).front();
}

inline constexpr const char* twice_source = R"(
    typedef float real;
    kernel void twice(global real* out, real x) { *out = 2 * x; })";

/// That a program of `twice_source` converts a number and refuses a wrong buffer.
inline void check_twice(const cleat::Program& program) {
    CHECK(output<float>(program, "twice", 2) == 4.0F);
    CHECK_ERROR(output<int>(program, "twice", 2), "twice", "real", "float", "Buffer<int>");
}

inline bool splittable(const cleat::Program& program) {
    return cleat::detail::why_unsplit(cleat::detail::Internals::state(program), program.kernel_names().at(0)).empty();
}

} // namespace building
