/// \file
/// The stages that treat each element independently.
#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/each/each.hpp>
#include <cleat/algorithm/detail/kernels/each/transform.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Completes a recipe whose ports `values` go to its ports `out`.
inline void declare_values(Recipe& recipe) {
    std::size_t count = 0, bytes = 0;
    for (const Port& port : recipe.ports) {
        if (std::string_view{port.name} != "values")
            continue;
        recipe.value_type = count++ == 0 ? std::optional{port.type} : std::nullopt;
        bytes += port.type.held_size();
    }
    // The members of a tuple may each be padded to the size of the largest.
    recipe.sizes.staged = count == 1 ? bytes : 2 * bytes;
}

inline void plan_transform(Plan& plan) {
    plan.add_sources({plan.on_cpu() ? transform_cpu_source : transform_gpu_source});
    plan.launch("transform", plan.chunks.count);
}

inline void add_transform(Job& job, Recipe&& recipe) {
    declare_values(recipe);
    if (recipe.ranges.size() == 1 && recipe.ranges[0].access == Access::write_only)
        recipe.define("ONLY_WRITES");
    job.add(std::move(recipe), plan_transform);
}

/// Makes a transform copy the elements of `from` to `to`.
inline void declare_copy(Recipe& recipe, const Operand& from, const Operand& to) {
    const ElementType words = words_of(from, to);
    recipe.input("values", from, {.as = words});
    recipe.output("out", to, {.as = words});
}

inline void add_copy(Job& job, const Operand& from, const Operand& to) {
    Recipe recipe = job.recipe(Family::transform, from.count);
    declare_copy(recipe, from, to);
    add_transform(job, std::move(recipe));
}

/// Calls `add_stages(const Operand&)` with contiguous memory that stands for `data`. For a window whose elements are
/// not contiguous, that is a temporary, which is filled first unless `access` is `write_only`, and is copied back
/// afterwards. An output whose buffer is `write_only` gets a temporary too, because the stages may read what they
/// wrote.
template <std::invocable<const Operand&> AddStages>
void with_contiguous(Job& job, const Operand& data, Access access, ScratchUse use, const AddStages& add_stages) {
    check_writable(job.name(), data);
    if (!data.lazy && (access != Access::write_only || data.buffer->options.access != access))
        return add_stages(data);
    const Operand copy = job.temporary(use, data.element, data.count);
    if (access != Access::write_only)
        add_copy(job, data, copy);
    add_stages(copy);
    add_copy(job, copy, data);
}

/// Launches `cleat_step` for each index. The sources must define that function.
inline void launch_steps(Plan& plan) {
    plan.add_sources({each_source});
    plan.launch("each", plan.chunks.count);
}

/// Launches the `cleat_step` of `step_source` for each index. On a CPU, launches the `cleat_steps` of `tile_source` for
/// each tile instead, which may call `cleat_step`.
inline void launch_steps(Plan& plan, std::string_view step_source, std::string_view tile_source) {
    plan.add_sources({step_source});
    if (!plan.on_cpu())
        return launch_steps(plan);
    plan.add_sources({tile_source, each_tile_source});
    plan.launch("each", plan.chunks.count);
}

/// The range whose element i is i times a step.
class Multiples final : public LazyRange {
public:
    explicit Multiples(std::size_t step) : step_{step} {}

    [[nodiscard]] static Operand of(std::size_t step, const ElementType& element, std::size_t count) {
        return {.role = "the multiples",
                .count = count,
                .element = element,
                .lazy = share<Multiples>(step),
                .is_internal = true};
    }

    [[nodiscard]] Term read(Formula& formula, const Operand& self, const Use&) const override {
        return formula.convert(formula.code(index_type, "$0 * $1", {position_term, formula.number(step_)}),
                               self.element);
    }

private:
    std::size_t step_;
};

/// Returns the narrower of the unsigned types of 32 and 64 bits that holds `highest`.
constexpr ElementType counter_for(std::size_t highest) { return unsigned_element(highest <= CL_UINT_MAX ? 4 : 8); }

} // namespace cleat::inline CLEAT_ABI::detail
