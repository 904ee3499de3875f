#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/transform.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_transform(const char* name, AnyQueue on, const Operand* x, const Operand* y, const Operand& out,
                                 SnippetView function) {
    Job job{name, on, Family::transform, out.count};
    for (const auto& [input, input_name] : {std::pair{x, "x"}, std::pair{y, "y"}}) {
        if (!input)
            continue;
        check_same_count(name, *input, out);
        job.range(input_name, *input, Access::read_only, AccessPattern::elementwise);
        job.fit_in_tiles(input->element.size);
    }
    job.range("out", out, Access::write_only, AccessPattern::elementwise);
    job.fit_in_tiles(out.element.size);
    job.function({.snippet = function,
                  .result = out.element,
                  .x = x ? x->element : ElementType{},
                  .y = y ? y->element : ElementType{}});
    job.add_sources({value_source});
    return run_each(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
