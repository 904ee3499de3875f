// The elements that one thread works on for one round, and the commands that change them.
#pragma once

#include "load/model/history.hpp"
#include "load/model/world.hpp"
#include "support/staging.hpp"

#include <cleat/algorithm/transform.hpp>
#include <cleat/workspace/array.hpp>

namespace model {

enum class Storage { buffer, sub_buffer, array, staged };

/// Either `buffer` or `array` holds the elements.
struct Subject {
    /// `setup` is a queue with no user event ahead in it.
    Subject(Storage in, const cleat::Queue& setup) : storage{in} {
        if (storage == Storage::array) {
            array = cleat::Array{setup, test::Uints(size, initial_value)};
            return;
        }
        if (storage == Storage::sub_buffer)
            margin = cleat::slice_alignment<unsigned>(setup.context());
        parent = cleat::Buffer<unsigned>{setup.context(), size + 2 * margin};
        parent.fill(setup, initial_value);
        setup.finish();
        buffer = margin != 0 ? parent.slice(margin, size).sub_buffer() : parent;
    }

    [[nodiscard]] std::string name() const {
        constexpr const char* names[] = {"a buffer", "a sub-buffer", "an Array", "a large buffer"};
        return names[static_cast<int>(storage)];
    }

    template <class On>
    auto launch(const On& on, const cleat::Kernel& affine, const cleat::Range& range, const Effect& effect,
                unsigned spins) const {
        return array ? affine(on, range, array, effect.a, effect.b, spins)
                     : affine(on, range, buffer, effect.a, effect.b, spins);
    }

    static constexpr Effect transform_effect{.a = 5, .b = 3};

    template <class On>
    auto transform(const On& on) const {
        return cleat::transform(on, buffer, buffer, "5 * x + 3");
    }

    template <class On>
    auto fill(const On& on, const Effect& effect) const {
        return buffer.slice(effect.first, effect.count).fill(on, effect.b);
    }

    template <class On>
    auto write(const On& on, const Effect& effect) const {
        test::Uints values(effect.count);
        unsigned value = effect(0, effect.first);
        for (unsigned *at = values.data(), *end = at + values.size(); at != end; ++at, value += effect.slope)
            *at = value;
        return buffer.slice(effect.first, effect.count).write(on, std::move(values));
    }

    /// Applies the effect to a part of the array on the host. Blocks.
    void edit(const Effect& effect) const {
        const cleat::ArrayView<unsigned> part = array.edit(effect.first, effect.count);
        for (std::size_t i = 0; i < effect.count; ++i)
            part[i] = effect(part[i], effect.first + i);
    }

    /// Returns `count` elements from `first`. Blocks.
    [[nodiscard]] test::Uints read(const cleat::Queue& queue, std::size_t first, std::size_t count) const {
        if (!array)
            return buffer.slice(first, count).read(queue);
        const auto part = count == size ? array.view() : array.view(first, count);
        return {part.begin(), part.end()};
    }

    /// Whether the elements of the parent on each side of a sub-buffer are as they were. Blocks.
    [[nodiscard]] bool margins_are_intact(const cleat::Queue& queue) const {
        return margin == 0 || (test::all_are(parent.slice(0, margin).read(queue), initial_value) &&
                               test::all_are(parent.slice(margin + size, margin).read(queue), initial_value));
    }

    Storage storage;
    std::size_t size = storage == Storage::staged ? test::staged_size : small_size;
    std::size_t margin = 0;
    cleat::Buffer<unsigned> parent, buffer;
    cleat::Array<unsigned> array;
};

} // namespace model
