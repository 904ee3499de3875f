/// \file
/// The radix sort's scatter on a CPU.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view radix_scatter_cpu_source = R"(
KERNEL cleat_scatter(PARAMETERS, INDEX pass) {
    const cleat_arguments args = {ARGUMENTS};
    if (!cleat_is_needed(&args, pass))
        return;
    const bool is_spare = cleat_is_spare(&args, pass);
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    INDEX next[cleat_digits];
    INDEX lower = 0;
    for (uint digit = 0; digit < cleat_digits; ++digit) {
        next[digit] = lower + cleat_counts(&args, cleat_group())[digit];
        lower += cleat_totals(&args)[digit];
    }
    for (COUNTER i = chunk.begin; i < chunk.end; ++i) {
        const KEY key = cleat_keys(&args, is_spare)[i];
        const INDEX place = next[cleat_digit(key, pass)]++;
        cleat_keys(&args, !is_spare)[place] = key;
#if HAS_VALUES
        cleat_values(&args, !is_spare)[place] = cleat_values(&args, is_spare)[i];
#endif
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
