#pragma once

#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/generate.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_iota(AnyQueue on, const Operand& out, const void* first) {
    Job job{"iota", on, Family::transform, out.count};
    const ElementType element = out.element.is_real() ? out.element : unsigned_element(out.element.size);
    job.range("out", out, Access::write_only, AccessPattern::elementwise, element);
    job.value("start", element, first);
    job.set_sum_type(element);
    job.add_sources({iota_source, value_source});
    return run_each(job);
}

CLEAT_INLINE Event run_for_each(AnyQueue on, std::size_t count, SnippetView statements) {
    Job job{"for_each", on, Family::each, count};
    job.function({.purpose = Purpose::statements, .snippet = statements});
    return run_each(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
