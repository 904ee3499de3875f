/// \file
/// The block store of a GPU's compactions. The flagged elements are first moved to the front of the tile, so that their
/// stores coalesce.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// `place` is the number of flags in the tile before this work-item's `flags`. If SPLITS is set, the other keys are
/// moved to the end of the tile, in reverse order, and are stored too.
inline constexpr std::string_view compact_gpu_source = R"(
HELPER void cleat_compact_keys(local cleat_tile* tile, cleat_span span, uint flags, uint place) {
    const uint moved = SPLITS ? (1U << cleat_owned(span)) - 1 : flags;
    cleat_key_run own[ROUNDS];
    if (moved != 0)
        UNROLLED for (uint round = 0; round < ROUNDS; ++round)
            COPY_RUN(own[round], tile->keys.runs[ID * ROUNDS + round]);
    cleat_sync();
    if (moved != 0) {
        UNROLLED for (uint k = 0; k < ITEMS; ++k) {
            const uint flag = flags >> k & 1;
            if (moved >> k & 1)
                tile->keys.items[!SPLITS || flag ? place : TILE - 1 - (ID * ITEMS + k - place)] =
                    own[k / RUN].items[k % RUN];
            place += flag;
        }
    }
}

#if HAS_VALUES
HELPER void cleat_compact_values(local cleat_tile* tile, uint flags, uint place) {
    cleat_value_run own[ROUNDS];
    if (flags != 0)
        UNROLLED for (uint round = 0; round < ROUNDS; ++round)
            COPY_RUN(own[round], tile->values.runs[ID * ROUNDS + round]);
    cleat_sync();
    if (flags != 0)
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            if (flags >> k & 1)
                tile->values.items[place++] = own[k / RUN].items[k % RUN];
}
#endif

// Stores the tile's `count` flagged elements, of which the first goes to `first`.
HELPER void cleat_store_compacted(cleat_args args, local const cleat_tile* tile, cleat_span span, uint count,
                                  INDEX first) {
    cleat_sync();
    _Pragma("unroll 2") for (uint slot = ID; slot < count; slot += GROUP) {
        cleat_keep(args, first + slot, tile->keys.items[slot]);
#if HAS_VALUES
        cleat_keep_total(args, first + slot, tile->values.items[slot]);
#endif
    }
#if SPLITS
    _Pragma("unroll 2") for (uint slot = ID; slot < span.end - span.begin - count; slot += GROUP)
        cleat_reject(args, span.begin - first + slot, tile->keys.items[TILE - 1 - slot]);
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
