#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/reduce.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event Reduction::run(AnyQueue on, const Result& out) const {
    Job job{name, on, Family::reduce, x.count};
    if (!initial && x.count == 0)
        fail(CL_INVALID_VALUE, {name, ": the input is empty, and there is no initial value"});
    job.range("x", x, Access::read_only);
    if (y) {
        check_same_count(name, x, *y);
        job.range("y", *y, Access::read_only);
        job.fit_in_tiles(y->element.size);
    }
    job.result("out", out);
    job.fit_in_tiles(x.element.size);
    job.function({.snippet = function.value_or(""),
                  .result = out.element,
                  .x = x.element,
                  .y = y ? y->element : ElementType{},
                  .builtin = !function});
    job.operation(operation, out.element);
    job.define("STREAMED", operation.builtin);
    job.value("initial", out.element, initial);
    job.number("seeded", initial ? 1 : 0);
    job.add_sources({reduce_source});
    return run_fold(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
