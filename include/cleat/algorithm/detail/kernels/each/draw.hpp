/// \file
/// The step that fills a range with random numbers.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each step takes four words of the stream, from which the function DISTRIBUTION makes one run of the output.
inline constexpr std::string_view draw_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER number) {
    const uint4 words = cleat_words(args->stream, args->skipped, number);
    VALUE drawn[RUN];
    UNROLLED for (uint k = 0; k < RUN; ++k)
        drawn[k] = DISTRIBUTION(words, k, args->parameters);
    if (args->aligned && number < args->size / RUN) {
        cleat_store_out_run(args, number * RUN, drawn);
        return;
    }
    UNROLLED for (uint k = 0; k < RUN; ++k)
        if (number * RUN + k < args->size)
            cleat_store_out(args, number * RUN + k, drawn[k]);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
