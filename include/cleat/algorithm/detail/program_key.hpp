/// \file
/// The key under which an algorithm's program is kept. Calls with equal keys use the same program.
#pragma once

#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Calls `write(const void*, std::size_t)` for each piece of the key.
template <class Write>
void write_key(const Recipe& recipe, const Plan& plan, bool reports, Write write) {
    const auto add = [&](const auto&... parts) {
        static_assert((std::has_unique_object_representations_v<std::remove_cvref_t<decltype(parts)>> && ...));
        (write(&parts, sizeof parts), ...); // NOLINT(bugprone-sizeof-expression)
    };
    const auto add_all = [&](const auto& list) {
        static_assert(std::has_unique_object_representations_v<std::remove_cvref_t<decltype(*list.data())>>);
        add(list.size());
        if (list.size() != 0)
            write(list.data(), list.size() * sizeof *list.data());
    };
    add(recipe.algorithm, recipe.family, recipe.is_wide, reports, plan.tiling.group, plan.tiling.run, plan.tiling.items,
        plan.tiling.small_code, recipe.order_source.data(), recipe.key_type.value_or(index_type),
        recipe.value_type.value_or(index_type));
    add_all(recipe.instructions);
    add_all(recipe.ports);
    add_all(recipe.macros);
    add_all(plan.macros);
    add_all(plan.sources);
    for (const RangeArgument& range : recipe.ranges)
        add('r', range.name, range.element, range.pitch, range.access, range.is_packed);
    for (const KernelValue& value : recipe.values)
        add('v', value.element);
    for (const Function& function : recipe.functions) {
        add('f', function.purpose, function.builtin, function.parameters[0]);
        add_all(function.snippet.code);
        for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
            add(binding.range.buffer ? 'b' : 'n');
            add_all(binding.name);
        }
        for (const Include& include : SnippetAccess::includes(function.snippet))
            add('i', include.checksum);
    }
}

/// Every call makes a key. Measuring the key first is faster than appending its many small pieces.
inline std::string key_of(const Recipe& recipe, const Plan& plan, bool reports) {
    std::size_t size = 0;
    write_key(recipe, plan, reports, [&](const void*, std::size_t bytes) { size += bytes; });
    std::string key(size, '\0');
    write_key(recipe, plan, reports, [at = key.data()](const void* piece, std::size_t bytes) mutable {
        std::memcpy(at, piece, bytes);
        at += bytes;
    });
    return key;
}

} // namespace cleat::inline CLEAT_ABI::detail
