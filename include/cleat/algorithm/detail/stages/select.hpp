/// \file
/// The stages that keep the flagged elements of a range.
#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/detail/stages/scan.hpp>
#include <cleat/algorithm/predicate.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns whether the element at the position `i` satisfies the predicate. If the caller has read that element, it is
/// `x`.
inline Term predicate_term(Recipe& recipe, const Predicate& predicate, const Operand& in, AccessPattern pattern,
                           std::optional<Term> x = {}) {
    if (predicate.mask) {
        check_same_count(recipe.algorithm, in, *predicate.mask);
        return recipe.read(*predicate.mask, {pattern});
    }
    const std::array operands{x ? *x : recipe.read(in, {pattern}), position_term};
    return recipe.call({.purpose = Purpose::predicate, .snippet = predicate.snippet, .result = element_of<bool>},
                       operands);
}

/// Declares `in` as the input `keys`, and the predicate as the input `flags`. If `keeps` is not set, the flags are
/// negated.
inline void declare_filter(Recipe& recipe, const Operand& in, const Predicate& predicate, AccessPattern pattern,
                           bool keeps = true) {
    const ElementType key = recipe.key_type.emplace(stored_form(in.element));
    const Term x = recipe.read(in, {pattern}), passes = predicate_term(recipe, predicate, in, pattern, x);
    recipe.input("keys", x, key);
    recipe.input("flags", keeps ? passes : recipe.code(element_of<bool>, "!$0", {passes}));
}

/// Declares that the flagged keys go to `kept`, of which `room` elements may be written, and their number to `count`.
inline void declare_kept(Recipe& recipe, const Operand& kept, AccessPattern pattern, std::size_t room,
                         const Operand& count, bool splits = false) {
    recipe.output("kept", kept, {pattern, *recipe.key_type, false});
    recipe.output("count", count, {.in_runs = false}, index_type);
    recipe.number((std::min)(room, recipe.count), "room");
    recipe.sizes.staged = kept.element.size;
    recipe.define("SPLITS", splits);
}

/// Declares that the flagged keys go to `out`, and makes the call fail if they do not fit.
inline void declare_selected(Job& job, Recipe& recipe, const Operand& out, const Result& count) {
    declare_kept(recipe, out, AccessPattern::anywhere, out.count, job.count_result(count, recipe.count));
    if (out.count < recipe.count)
        job.check_room(out);
}

/// Adds the stage that copies the flagged keys of a recipe to `out`.
inline void add_selection(Job& job, Recipe&& recipe, std::string_view flags, const Operand& out, const Result& count) {
    declare_selected(job, recipe, out, count);
    job.add(std::move(recipe), [&](Plan& plan) { plan_scan(plan, selection, flags); });
}

/// Adds the stage that moves the flagged keys of a recipe to the front of `data`. If `splits` is set, the other keys
/// follow them.
inline void add_selection_in_place(Job& job, Recipe&& recipe, std::string_view flags, const Operand& data,
                                   const Result& result, bool splits) {
    check_writable(job.name(), data);
    recipe.sizes.staged = data.element.size;
    // In a single pass, a group stores only after all the groups before it have loaded their tiles.
    const bool is_direct = !splits && scans_in_one_pass(recipe);
    const Operand& count = job.count_result(result, data.count, is_direct ? Access::write_only : Access::read_write);
    if (is_direct) {
        declare_kept(recipe, data, AccessPattern::elementwise, data.count, count);
        return job.add(std::move(recipe), [&](Plan& plan) { plan_scan(plan, selection, flags); });
    }
    const ElementType key = *recipe.key_type;
    const Operand spare = job.temporary(ScratchUse::keys, key, data.count);
    declare_kept(recipe, spare, AccessPattern::anywhere, data.count, count, splits);
    const auto element_at = [&](const Operand& from, Term index) {
        return recipe.add(Instruction::Kind::element, from.element,
                          recipe.range(nullptr, from, Access::read_only, {.in_runs = false}), {index});
    };
    const Term flagged = recipe.convert(element_at(count, recipe.code(index_type, "0", {})), index_type);
    const Term is_flagged = recipe.code(element_of<bool>, "$0 < $1", {position_term, flagged});
    // The elements behind those that remain stay as they are.
    const Term other =
        splits ? element_at(spare, recipe.code(index_type, "args->n - 1 - ($0 - $1)", {position_term, flagged}))
               : recipe.code(key,
                             key.is_complex ? "cleat_complex(cleat_load_keys(args, $0))" : "cleat_load_keys(args, $0)",
                             {position_term});
    recipe.input("values", recipe.choice(is_flagged, recipe.read(spare), other));
    recipe.output("out", data, {AccessPattern::elementwise, key});
    recipe.value_type = key;
    job.add(std::move(recipe), [&](Plan& plan) {
        plan_scan(plan, selection, flags);
        plan_transform(plan);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
