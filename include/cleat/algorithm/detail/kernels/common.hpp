/// \file
/// The OpenCL C that all algorithms share.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Turns off the warnings that PoCL would print about passing wide vectors and about the kernels' switches.
inline constexpr std::string_view preamble_source = R"(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef __clang__
#pragma clang diagnostic error "-Wreturn-type"
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"
#pragma clang diagnostic ignored "-Wconstant-logical-operand"
#endif
)";

/// The host defines:
///
///     GROUP, ITEMS      a tile is ITEMS elements for each of GROUP work-items; GROUP is 1 on a CPU
///     HIDES_GROUP       GROUP is 1, but the compiler must assume that each work-item has addresses of its own
///     CASTS_TO_ARRAYS   memory is viewed as an array of words, because the driver `misplaces_casts`
///     WARPS             NVIDIA's warp instructions may be used
///     INDEX, OFFSET     the type that counts this call's elements, and the widest integer
///     PARAMETERS, PASS  the call's ranges and values, then `n` and `aligned`: as parameters, and as arguments
///     OPEN              gives each range a typed pointer and each value its name
///     X, X_WORD         for a range `x`, how an element is stored, and the widest type that ITEMS of them are made of
///     X_GET, X_PUT      conversions to and from the type that snippets see
///
/// The host also defines a macro for each snippet, such as OPERATION(a, b). `aligned` says that all ranges start on a
/// 16-byte boundary. Every name outside a function is a macro or starts with `cleat_`, so that users may use all other
/// names.
inline constexpr std::string_view common_source = R"(
#define TILE (GROUP * ITEMS)
#define CHAINED (CHAIN_BLOCK != 0 && GROUP > 1)
#define HELPER static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define FOR_ITEMS(k) UNROLLED for (uint k = 0; k < ITEMS; ++k)
#define AT(Type, bytes, offset) ((global Type*)((bytes) + (offset)))
#define BLANK(Type) (((union { uchar bytes[sizeof(Type)]; Type value; }){{0}}).value)
#define WITHIN(index, count) ((index) >= 0 && (OFFSET)(index) < (count))
#define DIVIDE_UP(count, by) (((count) + (by) - 1) / (by))

#if HIDES_GROUP
#define KERNEL kernel void
#define get_group_id get_global_id
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif

#if GROUP == 1 && !HIDES_GROUP
#define ID 0U
#else
#define ID ((uint)get_local_id(0))
#endif

#if GROUP == 1
#define SYNC()
#define SYNC_GLOBAL()
#else
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define SYNC_GLOBAL() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

#define OPEN_CHUNK(number)                   \
    const INDEX begin = (number) * chunk;    \
    const INDEX end = min(begin + chunk, n);

// Moves `low` to the first `probe` below `high` for which `reached` holds, or else to `high`.
#define SEARCH(Type, low, high, probe, reached)        \
    while (low < high) {                               \
        const Type probe = low + (high - low) / 2;     \
        const bool found = reached;                    \
        high = found ? probe : high;                   \
        low = found ? low : probe + 1;                 \
    }

// Runs a statement for each k whose element, first + k * stride, is among the `count` of this tile.
#if WARPS
// A whole tile skips the bounds test, so that all of a work-item's loads are in flight at once.
#define FOR_PRESENT(k, first, stride, statement)                               \
    if (count == TILE) {                                                       \
        FOR_ITEMS(k) { statement; }                                            \
    } else {                                                                   \
        FOR_ITEMS(k) if ((first) + k * (stride) < count) { statement; }        \
    }
#else // PoCL 3 to 7 miscompile the form above
#define FOR_PRESENT(k, first, stride, statement) FOR_ITEMS(k) if ((first) + k * (stride) < count) { statement; }
#endif

// A run is a work-item's ITEMS neighbouring elements of a tile. In the last tile, a work-item may `have` fewer.
#define FOR_RUN(k, statement) FOR_PRESENT(k, ID * ITEMS, 1, statement)

#define WORDS_IN(Type, Word) (ITEMS * sizeof(Type) / sizeof(Word))
#define RUN(Type, Word) union { Word words[WORDS_IN(Type, Word)]; Type items[ITEMS]; }
#if CASTS_TO_ARRAYS
#define WORDS_AT(Word, pointer, count) (*(global Word(*)[count])(pointer))
#else
#define WORDS_AT(Word, pointer, count) ((global Word*)(pointer))
#endif
#define FOR_WORDS(k, Type, Word) UNROLLED for (uint k = 0; k < WORDS_IN(Type, Word); ++k)

#define LOAD_RUN(Type, into, from)                                                                   \
    Type into[ITEMS];                                                                                \
    if (aligned && count == TILE) {                                                                  \
        RUN(Type, Type##_WORD) run;                                                                  \
        FOR_WORDS(k, Type, Type##_WORD)                                                              \
            run.words[k] = WORDS_AT(const Type##_WORD, from, WORDS_IN(Type, Type##_WORD))[k];        \
        FOR_ITEMS(k) into[k] = run.items[k];                                                         \
    } else {                                                                                         \
        FOR_RUN(k, into[k] = (from)[k])                                                              \
    }

// Stores a run. The tile must be whole and the ranges aligned.
#define STORE_RUN(Type, to, item) {                                                                  \
        RUN(Type, Type##_WORD) run;                                                                  \
        FOR_ITEMS(k) run.items[k] = item;                                                            \
        FOR_WORDS(k, Type, Type##_WORD)                                                              \
            WORDS_AT(Type##_WORD, to, WORDS_IN(Type, Type##_WORD))[k] = run.words[k];                \
    }

#ifdef X
#define LOAD_X LOAD_RUN(X, xs, x + first)
#else
#define LOAD_X
#endif
#ifdef Y
#define LOAD_Y LOAD_RUN(Y, ys, y + first)
#else
#define LOAD_Y
#endif

// Loads this work-item's runs from the tile that begins at index `at`.
#define OPEN_RUN                                                                   \
    const uint count = min(end - at, (INDEX)TILE);                                 \
    const uint active = DIVIDE_UP(count, ITEMS);                                   \
    const uint have = ID < active ? min(count - ID * ITEMS, (uint)ITEMS) : 0;      \
    const INDEX first = at + ID * ITEMS;                                           \
    LOAD_X                                                                         \
    LOAD_Y
)";

/// VALUE(x, y, i) is what an element adds to a sum, or becomes in an output.
inline constexpr std::string_view value_source = R"(
#if BY_KEY
#define VALUE(x, y, i) FUNCTION(Y_GET(y), i)
#elif defined(Y)
#define VALUE(x, y, i) FUNCTION(X_GET(x), Y_GET(y), i)
#elif defined(X)
#define VALUE(x, y, i) FUNCTION(X_GET(x), i)
#else
#define VALUE(x, y, i) FUNCTION(i)
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
