/// \file
/// The block store of a GPU's compactions: it stores the flagged elements of a tile, in order.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// `before` is the number of flags in the tile before this work-item's `flags`, and `place` is where the tile's first
/// flagged element goes. If SPLITS is set, the other elements are stored too.
inline constexpr std::string_view compact_gpu_source = R"(
HELPER KEY cleat_staged_key(local const cleat_tile* tile, uint slot) { return tile->keys[slot / RUN].items[slot % RUN]; }

HELPER void cleat_keep_slot(cleat_args args, local const cleat_tile* tile, uint slot, INDEX place) {
    cleat_keep(args, place, cleat_staged_key(tile, slot));
#if HAS_VALUES
    cleat_keep_total(args, place, tile->values[slot / RUN].items[slot % RUN]);
#endif
}

HELPER void cleat_store_flagged(cleat_args args, local cleat_tile* tile, cleat_span span, uint flags, uint before,
                                uint total, INDEX place) {
    tile->owners[ID] = (uint2)(flags, before);
    cleat_sync();
    if (!SPLITS && total <= TILE / SPARSE) { // so few stores need not be coalesced
        for (place += before; flags != 0; flags &= flags - 1, ++place)
            cleat_keep_slot(args, tile, ID * ITEMS + popcount(~flags & (flags - 1)), place);
        return;
    }
    _Pragma("unroll 4") for (uint slot = ID; slot < span.end - span.begin; slot += GROUP) {
        const uint2 owner = tile->owners[slot / ITEMS];
        const uint bit = 1U << slot % ITEMS;
        const INDEX flagged = place + owner.y + popcount(owner.x & (bit - 1));
        if (owner.x & bit)
            cleat_keep_slot(args, tile, slot, flagged);
#if SPLITS
        else
            cleat_reject(args, span.begin + slot - flagged, cleat_staged_key(tile, slot));
#endif
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
