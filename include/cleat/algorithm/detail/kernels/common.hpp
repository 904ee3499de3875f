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
#pragma clang diagnostic ignored "-Wpass-failed"
#pragma clang diagnostic ignored "-Wconstant-logical-operand"
#endif
)";

/// The host defines these constants and types before this source:
///
///     GROUP            the size of a work-group, which is 1 on a CPU
///     RUN              the number of neighbouring elements that a work-item loads or stores at once
///     ROUNDS, ITEMS    the runs and the elements of a tile that each work-item handles
///     TILE             the number of elements that a work-group handles at a time
///     SMALL_CODE       whether the time to build, or the number of registers, matters more than a loop's overhead
///     REPORTS_TO_HOST  whether the report of bad indices may be in the host's memory
///     WARPS            whether NVIDIA's warp instructions may be used
///     HIDES_GROUP      GROUP is 1, but the compiler must assume that each work-item has addresses of its own
///     LOSES_STORES     the driver has the quirk of that name, and so needs `cleat_end_block`
///     INDEX, OFFSET    the type that counts this call's elements, and the widest integer
///     COUNTER          the type of a loop's index. On a CPU it cannot wrap, so that loops are vectorised
///     KEY, VALUE       the types of the elements, if the algorithm has keys or values
///     cleat_arguments  a struct of the call's ranges and values, which a kernel fills from ARGUMENTS
///
/// Among the arguments are the number of elements `n`, the `chunk_length`, and `aligned`, which says that the ranges
/// that are accessed in runs start on a 16-byte boundary. For each input NAME the host writes `cleat_load_NAME` and
/// `cleat_load_NAME_run`, and for each output `cleat_store_NAME` and `cleat_store_NAME_run`.
///
/// Every name outside a function is a macro or starts with `cleat_`, so that users may use all other names.
inline constexpr std::string_view common_source = R"(
#define HELPER static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#if SMALL_CODE
#define UNROLLED_UNLESS_SMALL _Pragma("unroll 1")
#else
#define UNROLLED_UNLESS_SMALL UNROLLED
#endif
#define BLANK(Type) (((union { uchar bytes[sizeof(Type)]; Type value; }){{0}}).value)

#if HIDES_GROUP
#define KERNEL kernel void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif
#define ID (GROUP == 1 && !HIDES_GROUP ? 0U : (uint)get_local_id(0))

typedef const cleat_arguments* cleat_args;
typedef struct { INDEX begin, end; } cleat_span;

// Up to RUN elements from `first` to `last`, which are `step` apart. A whole run has RUN neighbouring elements and is
// aligned. A load of any other run repeats `last` for the elements that the run lacks.
typedef struct { INDEX first, last; uint step, is_whole; } cleat_run;

HELPER cleat_run cleat_whole_run(INDEX first) { return (cleat_run){first, first + (RUN - 1), 1, true}; }
HELPER cleat_run cleat_partial_run(INDEX first, INDEX end) {
    return (cleat_run){first, min(first + RUN, end) - 1, 1, false};
}
HELPER INDEX cleat_place(cleat_run run, uint k) { return k == 0 ? run.first : min(run.first + k * run.step, run.last); }

HELPER INDEX cleat_group(void) { return HIDES_GROUP ? get_global_id(0) : get_group_id(0); }

HELPER void cleat_sync(void) {
#if GROUP > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

HELPER void cleat_sync_global(void) {
#if GROUP > 1
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// Ends the basic block with a branch that is never taken, so that the turns of an unrolled loop do not write one private
// struct in the same block. Each load, each store of a run and each call of a user's operation starts with this call.
HELPER void cleat_end_block(cleat_args args) {
#if LOSES_STORES
    if (args->aligned > 1)
        *(global volatile uint*)0 = 0; // Mesa 22 would miscompile a fence here
#endif
}

HELPER INDEX cleat_divide_up(INDEX count, INDEX by) { return (count + by - 1) / by; }

// CPU runtimes call a slow function for mul_hi.
HELPER uint cleat_high_word(uint a, uint b) {
    return sizeof(OFFSET) == 8 && GROUP == 1 ? (uint)((OFFSET)a * b >> 16 >> 16) : mul_hi(a, b);
}

// Divides by a number whose reciprocal the host has computed.
HELPER INDEX cleat_quotient(INDEX dividend, INDEX divisor, INDEX reciprocal) {
    const INDEX high =
        sizeof(INDEX) == 4 ? cleat_high_word(2 * dividend, reciprocal) : mul_hi(2 * dividend, reciprocal);
    return high >> (8 * sizeof(INDEX) - clz(divisor - 1));
}

// Returns the span of up to `length` elements that starts at `begin` and does not pass `end`.
HELPER cleat_span cleat_span_from(INDEX begin, INDEX length, INDEX end) {
    return (cleat_span){min(begin, end), min(begin + length, end)};
}

HELPER cleat_span cleat_chunk(cleat_args args, INDEX number) {
    return cleat_span_from(number * args->chunk_length, args->chunk_length, args->n);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
