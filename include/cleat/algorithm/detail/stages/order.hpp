/// \file
/// Declares how a recipe's keys compare.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/detail/kernels/order.hpp>
#include <cleat/algorithm/detail/recipe.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares the comparison, and returns the type KEY, as which kernels must load and store the keys.
inline ElementType declare_order(Recipe& recipe, const Comparison& comparison, const ElementType& element) {
    if (comparison.snippet) {
        recipe.function({.purpose = Purpose::comparison,
                         .snippet = *comparison.snippet,
                         .result = element_of<bool>,
                         .parameters = {element}});
        recipe.order_source = snippet_order_source;
        return recipe.key_type.emplace(stored_form(element));
    }
    recipe.define("SIGNED_KEYS", element.is_signed());
    recipe.define("DESCENDS", comparison.order == SortOrder::descending);
    recipe.define("FRACTION_BITS", !element.is_real() ? 0 : element.size == 2 ? 10 : element.size == 4 ? 23 : 52);
    recipe.order_source = scalar_order_source;
    return recipe.key_type.emplace(unsigned_element(element.size));
}

/// Declares the comparison of keys that are sorted in place. A GPU moves structs in the widest words that their
/// alignment in memory allows, because it would otherwise move one field at a time.
inline ElementType declare_sort_order(Recipe& recipe, const Comparison& comparison, const Operand& keys) {
    const ElementType key = declare_order(recipe, comparison, keys.element);
    if (!key.declared || recipe.config.strategy == Strategy::cpu)
        return key;
    recipe.order_source = words_order_source;
    return recipe.key_type.emplace(words_of(keys, keys));
}

} // namespace cleat::inline CLEAT_ABI::detail
