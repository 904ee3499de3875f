#!/usr/bin/env bash
# Prints the best of three compile times at -O2, in seconds, for the saxpy example and its peer.
set -euo pipefail
cd "$(dirname "$0")/../.."
TIMEFORMAT=%R

best_of_three() {
    local source
    source=$(cat)
    echo -n "$1: "
    for _ in 1 2 3; do
        { time "${CXX:-c++}" -std=c++20 -O2 -Iinclude -x c++ -c - -o /dev/null <<<"$source"; } 2>&1
    done | sort -n | sed -n 1p
}

best_of_three "saxpy with opencl.hpp" <benchmarks/compile/saxpy_opencl_hpp.cpp
best_of_three "saxpy with <cleat/cleat.hpp>" <examples/saxpy/saxpy.cpp
sed 's|<cleat/cleat.hpp>|<cleat/program/kernel.hpp>\n#include <cleat/select/best_device.hpp>|' examples/saxpy/saxpy.cpp |
    best_of_three "saxpy with only the two headers it needs"
best_of_three "a file that only moves data and launches" <<'END'
#include <cleat/program/kernel.hpp>
std::vector<float> saxpy(const cleat::Queue& queue, const cleat::Kernel& kernel, const std::vector<float>& host) {
    const cleat::Buffer x{queue, host}, y{queue, host};
    kernel(queue, x.size(), 2.0F, x, y);
    return y.read(queue);
}
END
