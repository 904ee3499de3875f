#pragma once

#include <cleat/expression/detail/assignment.hpp>
#include <cleat/expression/detail/tree.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Gives the output the shape for which the value is computed. Throws unless the value can be stored in the output.
inline void shape_output(const char* name, const char* role, Assignment& one) {
    if (!one.out->is_window())
        fail_computed_output(name, role);
    const Shape &out = one.out->shape, &value = one.value->shape;
    if (out == value)
        return;
    if (one.is_plain && value.count() == out.count()) {
        one.out = reshaped(one.out, value);
        return;
    }
    if (one.is_plain && value.count() != 1)
        fail(CL_INVALID_VALUE, {name, ": the value has the shape ", value.to_string(), " of ", value.count(),
                                " elements, and the output has ", out.count()});
    // The value may have more axes than the output, if the extra ones have the extent 1.
    const std::optional<Shape> both = broadcast(out, value);
    if (!both || !std::equal(out.begin(), out.end(), both->end() - out.size()) ||
        std::any_of(both->begin(), both->end() - out.size(), [](std::size_t extent) { return extent != 1; }))
        fail(CL_INVALID_VALUE, {name, ": the value's shape ", value.to_string(),
                                " does not broadcast to the output's shape ", out.to_string()});
}

/// Returns the store of an assignment whose output has its shape. `role` names the output in messages.
inline Store store_of(const Assignment& one, const char* role, const char* value_role) {
    return {one.out.get(),
            one.value.get(),
            {role, &one.out, {AccessPattern::elementwise}},
            {value_role, &one.value, {AccessPattern::elementwise}}};
}

CLEAT_INLINE_FAST Event run_assign(const char* name, AnyQueue on, Assignment&& assignment) {
    Job job{name, on};
    shape_output(name, "the output", assignment);
    const Store store = store_of(assignment, "the output", "the value");
    add_stores(job, {&store, 1});
    return job.run();
}

CLEAT_INLINE_FAST Event run_assign_all(AnyQueue on, std::span<Assignment> assignments) {
    Job job{"assign", on};
    std::vector<Store> stores;
    stores.reserve(assignments.size());
    for (Assignment& one : assignments) {
        const char* const role = stores.empty() ? "the first output" : "a later output";
        shape_output(job.name(), role, one);
        if (const std::size_t first = assignments[0].out->shape.count(); one.out->shape.count() != first)
            fail(CL_INVALID_VALUE,
                 {job.name(), ": one output has ", first, " elements, and another has ", one.out->shape.count()});
        stores.push_back(store_of(one, role, "a value"));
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
