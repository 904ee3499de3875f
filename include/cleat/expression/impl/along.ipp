#pragma once

#include <cleat/algorithm/detail/stages/scan.hpp>
#include <cleat/algorithm/detail/stages/sort.hpp>
#include <cleat/expression/detail/assignment.hpp>
#include <cleat/expression/detail/tree.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the node with one axis moved to the place `to`. The other axes keep their order.
inline NodePtr with_axis_at(const NodePtr& node, std::size_t axis, std::size_t to) {
    std::vector<Size> axes;
    for (std::size_t k = 0; k < node->shape.size(); ++k)
        if (k != axis)
            axes.emplace_back(k);
    axes.insert(axes.begin() + signed_size(to), axis);
    return axis == to ? node : permuted(node, axes);
}

inline NodePtr with_axis_last(const NodePtr& node, std::size_t axis) {
    return with_axis_at(node, axis, node->shape.size() - 1);
}

inline LineCounts line_counts(const Shape& shape, std::size_t axis) {
    LineCounts counts{1, shape[axis], 1};
    for (std::size_t k = 0; k < shape.size(); ++k) {
        counts.lines *= k != axis ? shape[k] : 1;
        counts.inner *= k > axis ? shape[k] : 1;
    }
    return counts;
}

/// Returns the place to which the axis is best moved, so that neighbouring work-items load neighbouring elements.
inline std::size_t best_place(const Job& job, const Node& node, std::size_t axis) {
    const std::size_t last = node.shape.size() - 1;
    if (last == 0)
        return axis;
    Formula formula{job.name(), job.config()};
    Lowering lowering{formula, {"", nullptr, {}}};
    static_cast<void>(lowering.term(node, lowering.root(node.shape)));
    const std::optional<std::size_t> fastest = lowering.transposed_axis();
    return fastest == axis ? last : fastest && axis == last ? 0 : axis;
}

CLEAT_INLINE Event run_reduce_along(AnyQueue on, const NodePtr& in, std::size_t axis, const Operand& out,
                                    const void* initial, const AnyOperation& operation) {
    Job job{"reduce_into", on};
    const std::size_t place = best_place(job, *in, axis);
    const NodePtr moved = with_axis_at(in, axis, place);
    const LineCounts counts = line_counts(moved->shape, place);
    if (out.count != counts.lines)
        fail(CL_INVALID_VALUE, {job.name(), ": the shape ", in->shape.to_string(), " has ", counts.lines,
                                " lines along axis ", axis, ", and the output has ", out.count, " elements"});
    if (!initial && counts.length == 0 && counts.lines != 0)
        fail(CL_INVALID_VALUE, {job.name(), ": the lines are empty, and there is no initial value"});
    const Operand input = expression_operand("the input", moved);
    Recipe recipe = job.recipe(Family::reduce, input.count);
    declare_reduction(recipe, recipe.read(input), out, AccessPattern::anywhere, initial, operation);
    job.add(std::move(recipe), [&](Plan& plan) {
        plan.add_sources({value_sum_source, finish_value_source});
        launch_lines(plan, counts);
    });
    return job.run();
}

/// Stands for a window whose lines along one axis are processed as contiguous rows, in a temporary if they are not such
/// rows.
class Rows {
public:
    Rows(Job& job, ScratchUse use, const char* role, const NodePtr& window, std::size_t axis)
        : job_{job}, window_{with_axis_last(window, axis)}, operand_{expression_operand(role, window_)} {
        check_writable(job.name(), operand_);
        if (operand_.lazy)
            temporary_ = reshaped(window_node(Operand{rows_.emplace(job.temporary(use, window->type, operand_.count))}),
                                  window_->shape);
    }

    [[nodiscard]] const Operand& operand() const { return rows_ ? *rows_ : operand_; }

    /// Adds the stage that fills the temporary, if there is one.
    void fill() const { move(temporary_, window_); }
    /// Adds the stage that copies the temporary to the window, if there is one.
    void store() const { move(window_, temporary_); }

private:
    void move(const NodePtr& to, const NodePtr& from) const {
        if (!temporary_)
            return;
        const Lowering::Argument argument{operand_.role, &operand_, {AccessPattern::anywhere, stored_form(to->type)}};
        const Store store{to.get(), from.get(), argument, argument};
        add_stores(job_, {&store, 1});
    }

    Job& job_;
    NodePtr window_, temporary_;
    Operand operand_;
    std::optional<Operand> rows_;
};

/// Scans each row of `length` elements.
inline void add_row_scan(Job& job, const Operand& in, const Operand& out, std::size_t length, const void* initial,
                         const AnyOperation& operation) {
    Recipe recipe = job.recipe(Family::select, in.count);
    declare_running_sums(recipe, in, out, initial, operation);
    recipe.input("flags", recipe.code(element_of<bool>, "$0 == 0", {recipe.divide(position_term, length).second}));
    job.add(std::move(recipe), [](Plan& plan) { plan_scan(plan, flagged_scan, given_flags_source); });
}

CLEAT_INLINE Event run_scan_along(AnyQueue on, const NodePtr& in, std::size_t axis, const NodePtr& out,
                                  const void* initial, const AnyOperation& operation) {
    Job job{initial ? "exclusive_scan" : "inclusive_scan", on};
    const Operand input = expression_operand("the input", in), output = expression_operand("the output", out);
    check_same_count(job.name(), input, output);
    const LineCounts counts = line_counts(in->shape, axis);
    if (counts.inner <= 1) {
        add_row_scan(job, input, output, counts.length, initial, operation);
        return job.run();
    }
    // The columns are scanned as the rows of a transposed copy. Only the caller's own order shows whether the output is
    // in place.
    Recipe in_order = job.recipe(Family::select, input.count);
    declare_running_sums(in_order, input, output, initial, operation);
    for (const RangeArgument& written : in_order.ranges)
        for (const RangeArgument& other : in_order.ranges)
            check_no_overlap(job.name(), written, other);
    const NodePtr from = with_axis_last(in, axis), to = with_axis_last(reshaped(out, in->shape), axis);
    const Operand rows = job.temporary(ScratchUse::first_temporary, held_form(out->type), input.count);
    const NodePtr copy = reshaped(window_node(Operand{rows}), from->shape);
    const Lowering::Argument read{input.role, &rows, {}}, written{output.role, &rows, {}};
    const Store there{copy.get(), from.get(), written, read}, back{to.get(), copy.get(), written, read};
    add_stores(job, {&there, 1});
    add_row_scan(job, rows, rows, counts.length, initial, operation);
    add_stores(job, {&back, 1});
    return job.run();
}

CLEAT_INLINE Event run_sort_along(AnyQueue on, const NodePtr& keys, std::size_t axis, const NodePtr& values,
                                  const Comparison& order) {
    Job job{values ? "sort_by_key" : "sort", on};
    const LineCounts counts = line_counts(keys->shape, axis);
    const Rows sorted{job, ScratchUse::first_temporary, "the keys", keys, axis};
    std::optional<Rows> moved;
    if (values) {
        check_same_count(job.name(), {.role = "the keys", .count = keys->shape.count()},
                         {.role = "the values", .count = values->shape.count()});
        moved.emplace(job, ScratchUse::second_temporary, "the values", reshaped(values, keys->shape), axis).fill();
    }
    sorted.fill();
    const Operand offsets =
        Multiples::of(counts.length, counter_for(keys->shape.count()), (counts.length != 0 ? counts.lines : 0) + 1);
    add_sort(job, sorted.operand(), moved ? &moved->operand() : nullptr, order, &offsets);
    sorted.store();
    if (moved)
        moved->store();
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
