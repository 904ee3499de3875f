#pragma once

#include <cleat/algorithm/detail/distribution.hpp>
#include <cleat/algorithm/detail/kernels/each/draw.hpp>
#include <cleat/algorithm/detail/kernels/each/shuffle.hpp>
#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/random.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline void declare_stream(Recipe& recipe, const RandomStream& stream) {
    const uint4 argument = stream_argument(stream.seed, stream.position);
    recipe.value(element_of<uint4>, &argument, "stream");
    recipe.number(stream.position % 4, "skipped");
    recipe.require(philox_source);
}

/// Fills a range with random numbers, and advances the stream.
inline Event draw(const char* name, RandomStream& stream, AnyQueue on, const Operand& out,
                  const Distribution& distribution) {
    Job job{name, on};
    const std::size_t each = 4 / distribution.words;
    Recipe recipe = job.recipe(Family::each, divide_up(out.count, each));
    declare_stream(recipe, stream);
    recipe.require(distribution.source);
    recipe.value(distribution.parameter_type(), distribution.parameters.data(), "parameters");
    recipe.number(out.count, "size");
    recipe.output("out", out, {.as = out.element.is_real() ? ElementType{} : unsigned_element(out.element.size)},
                  distribution.type);
    recipe.value_type = distribution.type;
    recipe.sizes.run = each;
    recipe.macros.add({.name = "DISTRIBUTION", .text = distribution.function});
    job.add(std::move(recipe), [](Plan& plan) {
        plan.add_sources({draw_source});
        launch_steps(plan);
    });
    Event done = job.run();
    stream.position += distribution.words_for(out.count);
    return done;
}

CLEAT_INLINE Event RandomStream::bits(AnyQueue on, const Operand& out) {
    return draw("Random::bits", *this, on, out, {"cleat_random_bits", random_uint_source, 1, 1, element_of<cl_uint>});
}

CLEAT_INLINE Event RandomStream::uniform(AnyQueue on, const Operand& out, const Number& low, const Number& high) {
    return draw("Random::uniform", *this, on, out, uniform_distribution(out.element, low, high));
}

CLEAT_INLINE Event RandomStream::normal(AnyQueue on, const Operand& out, const Number& mean, const Number& deviation) {
    return draw("Random::normal", *this, on, out, normal_distribution(out.element, mean, deviation));
}

CLEAT_INLINE Event RandomStream::shuffle(AnyQueue on, const Operand& data) {
    Job job{"Random::shuffle", on};
    check_writable(job.name(), data);
    const Operand spare = job.temporary(ScratchUse::keys, data.element, data.count);
    if (data.lazy)
        add_copy(job, data, spare);
    Recipe recipe = job.recipe(Family::each, data.count);
    declare_stream(recipe, *this);
    recipe.number(ceil_log2((std::max)(data.count, std::size_t{256})), "bits");
    declare_copy(recipe, spare, data);
    recipe.ranges.back().access = Access::read_write; // a copy command may read it
    job.add(std::move(recipe), [&](Plan& plan) {
        if (!data.lazy)
            plan.copy(data, spare);
        plan.add_sources({permutation_source});
        launch_steps(plan, shuffle_source, shuffle_cpu_source);
    });
    Event done = job.run();
    position += 4;
    return done;
}

} // namespace cleat::inline CLEAT_ABI::detail
