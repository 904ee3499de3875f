#pragma once

#include <cleat/expression/detail/assignment.hpp>
#include <cleat/expression/detail/tree.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the output in the shape for which the value is computed. Throws unless the value fits the output.
inline NodePtr shaped_output(const char* name, const Assignment& one) {
    const Shape &out = one.out->shape, &value = one.value->shape;
    if (one.is_plain && value.count() == out.count())
        return reshaped(one.out, value);
    if (one.is_plain && value.count() != 1)
        fail(CL_INVALID_VALUE, {name, ": the value has the shape ", value.to_string(), " of ", value.count(),
                                " elements, and the output has ", out.count()});
    // The value may have more axes than the output, if the extra ones have the extent 1.
    const std::optional<Shape> both = broadcast(out, value);
    if (!both || !std::equal(out.begin(), out.end(), both->end() - out.size()) ||
        std::any_of(both->begin(), both->end() - out.size(), [](std::size_t extent) { return extent != 1; }))
        fail(CL_INVALID_VALUE, {name, ": the value's shape ", value.to_string(),
                                " does not broadcast to the output's shape ", out.to_string()});
    return one.out;
}

CLEAT_INLINE Event run_assign(const char* name, AnyQueue on, std::span<const Assignment> assignments) {
    Job job{name, on};
    const bool is_single = assignments.size() == 1;
    std::vector<NodePtr> outputs;
    std::vector<Store> stores;
    for (const Assignment& one : assignments) {
        const char* const out_role = is_single ? "the output" : outputs.empty() ? "the first output" : "a later output";
        check_writable(name, {.role = out_role, .lazy = one.out});
        const Node& out = *outputs.emplace_back(shaped_output(name, one));
        if (const Shape& first = outputs.front()->shape; out.shape.count() != first.count())
            fail(CL_INVALID_VALUE,
                 {name, ": one output has ", first.count(), " elements, and another has ", out.shape.count()});
        stores.push_back({&out,
                          one.value.get(),
                          {out_role, &one.out, {AccessPattern::elementwise}},
                          {is_single ? "the value" : "a value", &one.value, {AccessPattern::elementwise}}});
    }
    add_stores(job, stores);
    return job.run();
}

CLEAT_INLINE void inherit_verdict(const Event& later, const Event& earlier) {
    EventState& state = Internals::state(later);
    if (Internals::state(earlier).judge && !has_failed(state))
        state.judge = [earlier] { earlier.wait(); };
}

} // namespace cleat::inline CLEAT_ABI::detail
