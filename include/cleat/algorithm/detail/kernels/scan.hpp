/// \file
/// The kernel of every scan and compaction. It scans each chunk, starting from the sums of the earlier chunks.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// What the kernel writes depends on these macros:
///
///     SUMS              the running sums to `out`; with FLAGS, those of each run of keys
///     COMPACTS          the flagged elements to `kept`, and their number to `result`
///     COMPACTS, SUMS    also each run's total to `out`
///     COMPACTS, SPLITS  `kept` is the spare copy, and the other elements follow the flagged ones
///
/// The outputs of a compaction have `room` elements, and what does not fit is dropped.
///
/// `carry` is the sum of everything before a tile. Only the first tile has no carry, and there `carried` is false.
inline constexpr std::string_view scan_source = R"(
#if SPLITS
#define KEPT AT(X, spare, 0)
#else
#define KEPT AT(X, kept, 0)
#endif
#define OPEN_SCAN                                                                                             \
    OPEN_SLOTS                                                                                                \
    OPEN                                                                                                      \
    OPEN_CHUNK(get_group_id(0))                                                                               \
    cleat_sum carry = cleat_combine_sums(PASS, slots, AT(const cleat_sum, sums, 0), get_group_id(0));
#define ALL_FLAGGED cleat_combine_sums(PASS, slots, AT(const cleat_sum, sums, 0), DIVIDE_UP(n, chunk)).count

// How many of a tile's flagged elements fit in an output of `places` elements. The total of a run is stored when the
// next run begins, so for totals there is one place more.
#define FITTING(flagged, places) (uint)min((INDEX)(flagged), (places) - min(places, carry.count))

#if SUMS && !FLAGS
#define SEEDED exclusive
#define SEED if (exclusive) carry.value = begin == 0 ? initial : OPERATION(initial, carry.value);
#define SCANNED(flag, last, next) OUT_PUT(exclusive ? last : next)
#else
#define SEEDED false
#define SEED
#if COMPACTS
#define SCANNED(flag, last, next) OUT_PUT(last)
#else
#define SCANNED(flag, last, next) OUT_PUT(!exclusive ? next : (flag) ? initial : OPERATION(initial, last))
#endif
#endif

HELPER void cleat_finish_scan(PARAMETERS, cleat_sum total) {
#if COMPACTS
    OPEN
    *result = total.count;
#if SUMS
    if (total.count != 0 && total.count <= room)
        out[total.count - 1] = OUT_PUT(total.value);
#endif
#endif
}

#if GROUP == 1

#if EIGHT_AT_ONCE
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define V8 PASTE(V, 8)

HELPER void cleat_store8(V8 values, global V* out, uint uncached) {
#if defined(__has_builtin) && defined(__x86_64__)
#if __has_builtin(__builtin_nontemporal_store)
    // An ordinary store first reads the cache line that it overwrites, and a non-temporal store does not.
    if (uncached && (size_t)out % sizeof(V8) == 0) {
        __builtin_nontemporal_store(values, (global V8*)out);
        return;
    }
#endif
#endif
    vstore8(values, 0, out);
}

HELPER V cleat_scan_tile(global const X* x, global V* out, V carry, uint exclusive, uint uncached) {
    V8 sum = 0;
    V8 last = carry;
    for (uint k = 0; k < TILE; k += 8) {
        V8 values = PASTE(convert_, V8)(vload8(0, x + k));
        values.s1357 = BY_LANES(values.s0246, values.s1357);
        values.s2367 = BY_LANES(values.s1155, values.s2367);
        values.s4567 = BY_LANES(values.s3333, values.s4567);
        sum = k == 0 ? values : BY_LANES(sum.s77777777, values);
        const V8 next = BY_LANES((V8)carry, sum);
        cleat_store8(exclusive ? (V8)(last.s7, next.s012, next.s3456) : next, out + k, uncached);
        last = next;
    }
    return last.s7;
}
#endif

// Every small element is stored, and only a kept element advances the position, because a branch would be mispredicted.
#define IS_SMALL(Type) (sizeof(Type) <= 16)
#define STAGE(Type, name) Type name[IS_SMALL(Type) ? TILE : 1];
#define KEEP(Type, stage, to, base, place, flag, item) \
    if (IS_SMALL(Type))                                \
        stage[place] = item;                           \
    else if ((flag) && (base) + (place) < room)        \
        (to)[(base) + (place)] = item;
#define FLUSH(Type, stage, to, base, from, count)                  \
    for (size_t k = from; IS_SMALL(Type) && k < (count); ++k)      \
        (to)[(OFFSET)(base) + k] = stage[k];

KERNEL cleat_scan_chunks(PARAMETERS, INDEX chunk, global const uchar* sums, global uchar* spare, INDEX uncached) {
    OPEN_SCAN
    SEED
#if SPLITS
    const INDEX all_flagged = ALL_FLAGGED;
#endif
    for (INDEX at = begin; at < end; at += TILE) {
        const uint count = min(end - at, (INDEX)TILE);
        const bool carried = SEEDED || at != 0;
#if EIGHT_AT_ONCE
        if (carried && count == TILE) {
            carry.value = cleat_scan_tile(x + at, out + at, carry.value, exclusive, uncached);
            continue;
        }
#endif
        uint flagged = 0;
#if COMPACTS
        STAGE(X, passed)
        STAGE(X, others)
#endif
#if SUMS
        STAGE(OUT, totals)
        V sum = carry.value;
        V last = carry.value;
#endif
        for (uint k = 0; k < count; ++k) {
            const cleat_sum item = ITEM(at + k);
#if FLAGS
            const uint flag = item.count;
#else
            const uint flag = 0;
#endif
#if COMPACTS
            KEEP(X, passed, KEPT, carry.count, flagged, flag, x[at + k])
#endif
#if SPLITS
            KEEP(X, others, KEPT, all_flagged + at - carry.count, k - flagged, !flag, x[at + k])
#endif
#if COMPACTS && SUMS
            KEEP(OUT, totals, out, carry.count - 1, flagged, flag && at + k != 0, OUT_PUT(last))
#endif
            flagged += flag;
#if SUMS
            sum = k == 0 || flag ? item.value : OPERATION(sum, item.value);
            const V next = carried && flagged == 0 ? OPERATION(carry.value, sum) : sum;
#if !COMPACTS
            out[at + k] = SCANNED(flag, last, next);
#endif
            last = next;
#endif
        }
#if COMPACTS
        FLUSH(X, passed, KEPT, carry.count, 0, FITTING(flagged, room))
#endif
#if SPLITS
        FLUSH(X, others, KEPT, all_flagged + at - carry.count, 0, count - flagged)
#endif
#if COMPACTS && SUMS
        FLUSH(OUT, totals, out, (OFFSET)carry.count - 1, at == 0, FITTING(flagged, room + 1))
#endif
#if SUMS
        carry.value = last;
#endif
#if FLAGS
        carry.count += flagged;
#endif
    }
    if (end == n)
        cleat_finish_scan(PASS, carry);
}

#else

// Writes the marked items of all runs contiguously, through local memory. Gaps in that memory avoid bank conflicts.
#define SPREAD(Type, slot) ((slot) + (sizeof(Type) >= 4 ? (slot) / 32 : 0))
#define COMPACT(Type, stage, to, base, from, count, marks, place, item) {          \
        uint slot = place;                                                         \
        FOR_ITEMS(k) if ((marks) >> k & 1) {                                       \
            tile.stage[SPREAD(Type, slot)] = item;                                 \
            ++slot;                                                                \
        }                                                                          \
        SYNC_GLOBAL();                                                             \
        for (uint k = (from) + ID; k < (count); k += GROUP)                        \
            (to)[(INDEX)((base) + k)] = tile.stage[SPREAD(Type, k)];               \
        SYNC();                                                                    \
    }

// Stores whole runs contiguously through local memory, in words. The tile must be whole and the ranges aligned.
#define RUN_WORDS WORDS_IN(OUT, OUT_WORD)
#define STORE_RUNS(to, item)                                                               \
    if (RUN_WORDS == 1) {                                                                  \
        STORE_RUN(OUT, (to) + ID * ITEMS, item)                                            \
    } else {                                                                               \
        RUN(OUT, OUT_WORD) run;                                                            \
        FOR_ITEMS(k) run.items[k] = item;                                                  \
        FOR_WORDS(k, OUT, OUT_WORD) tile.words[ID * (RUN_WORDS | 1) + k] = run.words[k];   \
        SYNC_GLOBAL();                                                                     \
        FOR_WORDS(k, OUT, OUT_WORD) {                                                      \
            const uint word = ID + k * GROUP;                                              \
            WORDS_AT(OUT_WORD, to, GROUP * RUN_WORDS)[word] =                              \
                tile.words[word / RUN_WORDS * (RUN_WORDS | 1) + word % RUN_WORDS];         \
        }                                                                                  \
        SYNC();                                                                            \
    }

// In a chain, a chunk is one tile, `spare` is the board, and `stamp` is the launch's stamp.
KERNEL cleat_scan_chunks(PARAMETERS, INDEX chunk, global const uchar* sums, global uchar* spare, INDEX stamp) {
    local union {
#if COMPACTS
        X elements[SPREAD(X, TILE)];
#endif
#if SUMS
        OUT totals[SPREAD(OUT, TILE)];
        OUT_WORD words[GROUP * (RUN_WORDS | 1)];
#endif
    } tile;
#if CHAINED
    OPEN_SLOTS
    OPEN
    OPEN_CHUNK(get_group_id(0))
    cleat_sum carry = BLANK(cleat_sum);
#else
    OPEN_SCAN
    SEED
#endif
#if SPLITS
    const INDEX all_flagged = ALL_FLAGGED;
#endif
    for (INDEX at = begin; at < end; at += TILE) {
        const bool carried = SEEDED || at != 0;
        OPEN_RUN
        SUM_RUN
        const uint present = have == 0 ? 0 : ~0U >> (32 - have);
        cleat_sum total;
        cleat_sum before = cleat_scan_group(PASS, slots, own, active, &total);
#if CHAINED
        if (get_num_groups(0) > 1)
            carry = cleat_chain(PASS, slots, spare, stamp, total);
        SEED
#endif
#if COMPACTS
        const uint place = ID == 0 ? 0 : before.count;
        COMPACT(X, elements, KEPT, carry.count, 0, FITTING(total.count, room), marks, place, xs[k])
#endif
#if SPLITS
        COMPACT(X, elements, KEPT, all_flagged + at - carry.count, 0, count - total.count, present & ~marks,
                ID * ITEMS - place, xs[k])
#endif
#if SUMS
        V last = carry.value; // PoCL 3 loses a branch that gives the first work-item a whole padded struct
        if (ID != 0)
            last = carried && have != 0 ? JOIN(carry, before).value : before.value;
        before.value = last;
        OUT results[ITEMS];
        FOR_RUN(k, const bool joined = (carried || ID != 0) && marks << (31 - k) == 0;
                   const V next = joined ? OPERATION(before.value, values[k]) : values[k];
                   results[k] = SCANNED(marks >> k & 1, last, next);
                   last = next)
#if COMPACTS
        COMPACT(OUT, totals, out, carry.count - 1, at == 0, FITTING(total.count, room + 1), marks, place, results[k])
#else
        if (aligned && count == TILE) {
            STORE_RUNS(out + at, results[k])
        } else {
            COMPACT(OUT, totals, out, at, 0, count, present, ID * ITEMS, results[k])
        }
#endif
#endif
        carry = carried ? JOIN(carry, total) : total;
        if (CHAINED)
            break;
    }
    if (end == n && ID == 0)
        cleat_finish_scan(PASS, carry);
}

#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
