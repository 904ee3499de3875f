// Structs for the algorithms to work on. None has padding, so their bytes can be compared.
#pragma once

#include "algorithm/rigs.hpp"

namespace test {

struct Item {
    int key;
    cl_uint tag;
    float weight;
};
CLEAT_STRUCT(Item, key, tag, weight);

inline constexpr const char* by_key_snippet = "a.key < b.key";
inline bool by_key(const Item& a, const Item& b) { return a.key < b.key; }

/// Many keys are equal, and the tags tell those apart.
inline std::vector<Item> random_items(std::size_t count, cl_uint seed = 0) {
    std::vector<Item> items;
    for (const int key : random_below<int>(count, count / 3 + 2, seed))
        items.push_back({key - 5, static_cast<cl_uint>(items.size()) + seed, static_cast<float>(key % 8)});
    return items;
}

template <class T, class Less = std::less<>>
std::vector<T> sorted(std::vector<T> values, Less less = {}) {
    std::stable_sort(values.begin(), values.end(), less);
    return values;
}

} // namespace test
