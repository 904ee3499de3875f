// Arrays on the host, which compute element by element what expressions must give.
#pragma once

#include "algorithm/derived/records.hpp"

#include <cleat/expression.hpp>

namespace test {

using Extents = std::vector<std::size_t>;

inline std::size_t count_of(const Extents& extents) {
    return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies{});
}

template <class T>
struct HostArray {
    Extents extents;
    std::vector<T> values{};

    /// Calls `element(position)` for each position, in row-major order.
    template <class Element>
    static HostArray made(const Extents& extents, const Element& element) {
        HostArray array{extents};
        Extents position(extents.size());
        for (std::size_t left = count_of(extents); left != 0; --left) {
            array.values.push_back(static_cast<T>(element(position)));
            for (std::size_t axis = extents.size(); axis-- != 0 && ++position[axis] == extents[axis];)
                position[axis] = 0;
        }
        return array;
    }

    /// The position may have more axes, and an axis of one element is repeated.
    T operator()(const Extents& position) const {
        std::size_t index = 0;
        for (std::size_t axis = 0; axis < extents.size(); ++axis)
            index =
                index * extents[axis] + (extents[axis] == 1 ? 0 : position[position.size() - extents.size() + axis]);
        return values.at(index);
    }
};

/// Calls `change(line)` for a vector of each line along an axis, and stores the vector back.
template <class T, class Change>
void for_each_line(std::vector<T>& values, const Extents& extents, std::size_t axis, const Change& change) {
    const auto middle = extents.begin() + static_cast<std::ptrdiff_t>(axis);
    const std::size_t outer = count_of({extents.begin(), middle}), inner = count_of({middle + 1, extents.end()});
    for (std::size_t number = 0; number < outer * inner; ++number) {
        const auto at = [&](std::size_t k) -> T& {
            return values[(number / inner * *middle + k) * inner + number % inner];
        };
        std::vector<T> line;
        for (std::size_t k = 0; k < *middle; ++k)
            line.push_back(at(k));
        change(line);
        for (std::size_t k = 0; k < *middle; ++k)
            at(k) = line[k];
    }
}

inline std::size_t programs_built(const cleat::Queue& queue) {
    return queue.context().slot<cleat::detail::AlgorithmPrograms>().size();
}

} // namespace test
