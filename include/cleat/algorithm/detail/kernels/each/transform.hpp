/// \file
/// The kernel that stores each element of the input `values` to the same position of `out`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// If there are inputs, the values go through a private array, so that both loops are vectorised even if the output is
/// one of the inputs.
inline constexpr std::string_view transform_cpu_source = R"(
KERNEL cleat_transform(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
#if ONLY_WRITES
    for (COUNTER i = chunk.begin; i < chunk.end; ++i)
        cleat_store_out(&args, i, cleat_load_values(&args, i));
#else
    for (COUNTER at = chunk.begin; at < chunk.end; at += TILE) {
        const COUNTER count = min(chunk.end - (INDEX)at, (INDEX)TILE);
        VALUE values[TILE];
        for (COUNTER k = 0; k < count; ++k)
            values[k] = cleat_load_values(&args, at + k);
        for (COUNTER k = 0; k < count; ++k)
            cleat_store_out(&args, at + k, values[k]);
    }
#endif
}
)";

/// Where runs cannot be moved whole, neighbouring work-items take neighbouring elements instead.
inline constexpr std::string_view transform_gpu_source = R"(
KERNEL cleat_transform(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    for (INDEX at = chunk.begin; at < chunk.end; at += GROUP * RUN) {
        VALUE values[RUN];
        if (args.aligned && chunk.end - at >= GROUP * RUN) {
            cleat_load_values_run(&args, cleat_whole_run(at + ID * RUN), values);
            cleat_store_out_run(&args, at + ID * RUN, values);
            continue;
        }
        const INDEX own = at + ID;
        if (own >= chunk.end)
            return;
        UNROLLED for (uint k = 0; k < RUN; ++k)
            values[k] = cleat_load_values(&args, own + k * GROUP < chunk.end ? own + k * GROUP : own);
        UNROLLED for (uint k = 0; k < RUN; ++k)
            if (own + k * GROUP < chunk.end)
                cleat_store_out(&args, own + k * GROUP, values[k]);
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
