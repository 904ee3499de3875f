#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/stages/scan.hpp>
#include <cleat/algorithm/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The vectors of eight lanes, in the order of `Scalar`.
inline constexpr const char* vectors_of_eight[] = {"",      "char8", "uchar8", "short8", "ushort8", "int8",
                                                   "uint8", "long8", "ulong8", "",       "float8",  "double8"};

CLEAT_INLINE Event run_plain_scan(AnyQueue on, const Operand& in, const Operand& out, const void* initial,
                                  const AnyOperation& operation) {
    Job job{initial ? "exclusive_scan" : "inclusive_scan", on};
    Recipe recipe = job.recipe(Family::scan, in.count);
    declare_running_sums(recipe, in, out, initial, operation);
    if (const ElementType& sum = out.element;
        operation.builtin && sum.lanes == 1 && !sum.is_half() && !sum.is_bool && !out.lazy)
        recipe.macros.add({.name = "VALUE8", .text = vectors_of_eight[static_cast<std::size_t>(sum.scalar)]});
    recipe.number(out.size_bytes() > job.config().cached_bytes && in.buffer != out.buffer ? 1 : 0, "uncached");
    job.add(std::move(recipe), [](Plan& plan) { plan_scan(plan, plain_scan); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
