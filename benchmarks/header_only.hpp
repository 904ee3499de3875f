// The benchmarks that are compiled in the header-only mode. They share raw handles with the rest, as the types differ.
#pragma once

#include <benchmark/benchmark.h>
#include <cleat/core/config.hpp>

#include <string>

namespace bench {

struct RawPeers {
    cl_command_queue queue;
    std::string source;
};

RawPeers raw_peers();

inline constexpr int launch_batch = 1000;

} // namespace bench
