/// \file
/// The kernels that run a step for each index.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Calls `cleat_step` for each index.
inline constexpr std::string_view each_source = R"(
KERNEL cleat_each(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    for (COUNTER i = chunk.begin + ID; i < chunk.end; i += GROUP)
        cleat_step(&args, i);
}
)";

/// For a CPU. Calls `cleat_steps` for each tile, which may then arrange the tile's steps in loops that are vectorised.
inline constexpr std::string_view each_tile_source = R"(
KERNEL cleat_each(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    for (INDEX at = chunk.begin; at < chunk.end; at += TILE)
        cleat_steps(&args, cleat_span_from(at, TILE, chunk.end));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
