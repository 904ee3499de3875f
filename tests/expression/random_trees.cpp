// Seeded random expressions, against the same arithmetic on the host. The elements are small whole numbers, so that
// every type computes them exactly.
#include "host_array.hpp"

using test::Extents;
using test::HostArray;

namespace {

template <class T>
struct Twin {
    cleat::Expression<T> device;
    HostArray<T> host;
};

class TreeMaker {
public:
    TreeMaker(cleat::Queue queue, unsigned seed) : queue_{std::move(queue)}, random_{seed} {}

    std::size_t below(std::size_t bound) { return random_() % bound; }

    /// Some shapes are empty, and one axis may be long enough for several tiles.
    Extents extents() {
        Extents made(1 + below(4));
        for (std::size_t& extent : made)
            extent = below(25) == 0 ? 0 : 1 + below(5);
        made[below(made.size())] = 1 + below(test::simulated() ? 20 : 400);
        return made;
    }

    /// Returns a window of a new buffer, `whole`, whose elements are their own indices.
    template <class T>
    Twin<T> window(const Extents& wanted, cleat::Buffer<T>& whole) {
        return rearranged<T>(wanted, 3, [&](const Extents& extents) {
            const std::size_t count = test::count_of(extents), margin = below(2) * below(5);
            std::vector<T> values = test::iota<T>(count + margin);
            whole = cleat::Buffer<T>{queue_, values};
            values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(margin));
            return Twin<T>{cleat::lazy(whole.slice(margin, count), cleat::Shape{extents}), {extents, values}};
        });
    }

    template <class T>
    Twin<T> tree(const Extents& extents, int depth) {
        const auto operand = [&](const Extents& own) { return tree<T>(own, depth - 1); };
        switch (depth == 0 ? below(4) : 4 + below(8)) {
        case 0: return counted<T>(extents);
        case 4:
        case 5: return rearranged<T>(extents, 1, operand);
        case 6: return gathered<T>(extents, depth);
        case 7: return below(2) == 0 ? cast<T, cl_short>(extents, depth) : cast<T, float>(extents, depth);
        case 8: return chosen(tree<int>(part_of(extents), depth - 1), operand(extents), operand(part_of(extents)));
        case 9:
        case 10:
        case 11: return combined(operand(extents), operand(part_of(extents)));
        default:
            return rearranged<T>(extents, static_cast<int>(below(3)),
                                 [&](const Extents& own) { return stored<T>(own); });
        }
    }

private:
    /// Returns a shape that broadcasts to `extents`.
    Extents part_of(Extents extents) {
        if (below(2) == 0)
            return extents;
        extents.erase(extents.begin(), extents.begin() + static_cast<std::ptrdiff_t>(below(extents.size() + 1)));
        for (std::size_t& extent : extents)
            extent = below(3) == 0 ? 1 : extent;
        return extents;
    }

    template <class T>
    Twin<T> stored(const Extents& extents) {
        const auto host = HostArray<T>::made(extents, [&](const Extents&) { return below(19); });
        return {cleat::lazy(cleat::Buffer<T>{queue_, host.values}, cleat::Shape{extents}), host};
    }

    template <class T>
    Twin<T> counted(const Extents& extents) {
        if (extents.empty())
            return stored<T>(extents);
        const std::size_t axis = below(extents.size());
        return {cleat::cast<T>(cleat::indices<int>(cleat::Shape{extents}, axis) % 19),
                HostArray<T>::made(extents, [&](const Extents& at) { return at[axis] % 19; })};
    }

    template <class T, class From>
    Twin<T> cast(const Extents& extents, int depth) {
        const Twin<From> from = tree<From>(extents, depth - 1);
        return {cleat::cast<T>(from.device), HostArray<T>::made(extents, from.host)};
    }

    template <class T>
    Twin<T> chosen(const Twin<int>& condition, const Twin<T>& a, const Twin<T>& b) {
        return {cleat::where(condition.device % 2 == 0 || a.device > 15, a.device, b.device),
                HostArray<T>::made(a.host.extents, [&](const Extents& at) {
                    return condition.host(at) % 2 == 0 || a.host(at) > 15 ? a.host(at) : b.host(at);
                })};
    }

    template <class T>
    Twin<T> combined(const Twin<T>& a, const Twin<T>& b) {
        const auto result = [&](const auto& device, const auto& host) {
            return Twin<T>{cleat::cast<T>(device), HostArray<T>::made(a.host.extents, [&](const Extents& at) {
                               return host(static_cast<int>(a.host(at)), static_cast<int>(b.host(at)));
                           })};
        };
        const auto &x = a.device, &y = b.device;
        switch (below(4)) {
        case 0: return result(abs(x - y), [](int p, int q) { return std::abs(p - q); });
        case 1: return result(cleat::cast<int>(x * y + x) % 19, [](int p, int q) { return (p * q + p) % 19; });
        case 2: return result(minimum(2 * x, y + 3), [](int p, int q) { return std::min(2 * p, q + 3); });
        default:
            return result(cleat::apply<int>("(int)(y + 2 * x) % 17", x, y),
                          [](int p, int q) { return (q + 2 * p) % 17; });
        }
    }

    template <class T>
    Twin<T> gathered(const Extents& extents, int depth) {
        const auto split =
            extents.begin() + static_cast<std::ptrdiff_t>(extents.empty() ? 0 : 1 + below(extents.size()));
        Extents rows{5};
        rows.insert(rows.end(), split, extents.end());
        const Twin<T> source = tree<T>(rows, depth - 1);
        const Twin<int> indices = tree<int>({extents.begin(), split}, depth - 1);
        return {source.device[indices.device % 5], HostArray<T>::made(extents, [&](const Extents& at) {
                    const auto own = at.begin() + (split - extents.begin());
                    Extents from{static_cast<std::size_t>(indices.host({at.begin(), own}) % 5)};
                    from.insert(from.end(), own, at.end());
                    return source.host(from);
                })};
    }

    /// Returns an array of `wanted` that is `times` slices, permutations or reshapes of `make(extents)`.
    template <class T>
    Twin<T> rearranged(const Extents& wanted, int times, const std::function<Twin<T>(const Extents&)>& make) {
        if (times == 0 || wanted.empty())
            return make(wanted);
        const auto seen = [&](const Extents& extents, const auto& device, const auto& place) {
            const Twin<T> inner = rearranged(extents, times - 1, make);
            return Twin<T>{device(inner.device),
                           HostArray<T>::made(wanted, [&](const Extents& at) { return inner.host(place(at)); })};
        };
        const std::size_t axis = below(wanted.size()), kind = below(4);
        const auto with = [axis](Extents values, std::size_t value, bool inserts) {
            if (inserts)
                values.insert(values.begin() + static_cast<std::ptrdiff_t>(axis), value);
            values[axis] = value;
            return values;
        };
        if (kind == 0) {
            const std::size_t distance = 1 + below(2), extent = wanted[axis] * distance + 2;
            const std::ptrdiff_t step = static_cast<std::ptrdiff_t>(distance) * (below(2) == 0 ? 1 : -1);
            const std::size_t first = step > 0 ? below(2) : extent - 1 - below(2);
            return seen(
                with(wanted, extent, false),
                [&](auto& e) {
                    return e.slice({axis, first, wanted[axis], step});
                },
                [&](const Extents& at) { return with(at, first + at[axis] * static_cast<std::size_t>(step), false); });
        }
        if (kind == 1 && wanted.size() < 5) {
            const std::size_t position = below(2);
            return seen(
                with(wanted, 2, true), [&](auto& e) { return e.at(axis, position); },
                [&](const Extents& at) { return with(at, position, true); });
        }
        Extents axes = test::iota<std::size_t>(wanted.size());
        std::shuffle(axes.begin(), axes.end(), random_);
        const auto unpermuted = [&](const Extents& values) {
            Extents moved(values.size());
            for (std::size_t k = 0; k < values.size(); ++k)
                moved[axes[k]] = values[k];
            return moved;
        };
        if (kind == 2)
            return seen(
                unpermuted(wanted), [&](auto& e) { return e.permuted(axes); }, unpermuted);
        const Twin<T> inner =
            rearranged(below(3) == 0 ? Extents{test::count_of(wanted)} : unpermuted(wanted), times - 1, make);
        return {inner.device.reshaped(cleat::Shape{wanted}), {wanted, inner.host.values}};
    }

    cleat::Queue queue_;
    std::mt19937 random_;
};

/// Calls `check(queue, maker)` for some seeds on each strategy. CLEAT_TEST_SEEDS=N takes N seeds.
template <class Check>
void for_each_seed(unsigned first, const Check& check) {
    const char* const given = std::getenv("CLEAT_TEST_SEEDS");
    const unsigned seeds = given ? static_cast<unsigned>(std::stoul(given)) : 3;
    for (const test::Rig& rig : test::both_rigs()) {
        for (const unsigned end = first + seeds; first < end; ++first) {
            CAPTURE(rig.name, first);
            TreeMaker maker{rig.queue, first};
            check(rig.queue, maker);
        }
    }
}

} // namespace

TEMPLATE_TEST_CASE("a random tree is stored in a random window, and nothing else changes", "[kernels]", int, float) {
    for_each_seed(std::is_integral_v<TestType> ? 1000 : 2000, [](const cleat::Queue& queue, TreeMaker& maker) {
        const Extents extents = maker.extents();
        const Twin<cl_short> value = maker.tree<cl_short>(extents, 3);
        cleat::Buffer<TestType> whole;
        const Twin<TestType> window = maker.window(extents, whole);
        CAPTURE(extents, value.device.source());
        std::vector<TestType> expected = whole.read(queue);
        for (std::size_t k = 0; k < window.host.values.size(); ++k)
            expected.at(static_cast<std::size_t>(window.host.values[k])) += value.host.values[k];
        cleat::assign(queue, window.device, window.device + value.device);
        CHECK(test::first_difference(whole.read(queue), expected) == -1);
    });
}

TEST_CASE("a random tree is reduced along a random axis", "[kernels]") {
    for_each_seed(3000, [](const cleat::Queue& queue, TreeMaker& maker) {
        const Extents extents = maker.extents();
        Twin<float> value = maker.tree<float>(extents, 2);
        const std::size_t axis = maker.below(extents.size());
        CAPTURE(extents, axis, value.device.source());
        std::vector<float> expected;
        test::for_each_line(value.host.values, extents, axis,
                            [&](auto& line) { expected.push_back(std::accumulate(line.begin(), line.end(), 2.0F)); });
        const test::Guarded sums{queue, std::vector<float>(expected.size())};
        cleat::reduce_into(queue, value.device.along(axis), sums.slice, 2);
        sums.check(expected);
    });
}

TEST_CASE("a random tree is scanned into a random window", "[kernels]") {
    for_each_seed(4000, [](const cleat::Queue& queue, TreeMaker& maker) {
        const Extents extents = maker.extents();
        Twin<int> value = maker.tree<int>(extents, 2);
        cleat::Buffer<int> whole;
        const Twin<int> window = maker.window(maker.below(2) == 0 ? extents : Extents{test::count_of(extents)}, whole);
        CAPTURE(extents, value.device.source());
        std::vector<int> expected = whole.read(queue);
        std::inclusive_scan(value.host.values.begin(), value.host.values.end(), value.host.values.begin());
        for (std::size_t k = 0; k < window.host.values.size(); ++k)
            expected.at(static_cast<std::size_t>(window.host.values[k])) = value.host.values[k];
        cleat::inclusive_scan(queue, value.device, window.device);
        CHECK(test::first_difference(whole.read(queue), expected) == -1);
    });
}

TEST_CASE("two windows overlap exactly when they share an element") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer whole{queue, test::iota<int>(12 * 15)};
    std::mt19937 random{5};
    const auto window = [&](std::set<int>& elements) {
        const std::size_t columns = std::array{12U, 15U, 9U}.at(random() % 3), rows = whole.size() / columns;
        const std::size_t top = random() % (rows - 6), left = random() % (columns - 6), down = 1 + random() % 3,
                          across = 1 + random() % 3;
        for (std::size_t k = 0; k < 9; ++k)
            elements.insert(static_cast<int>((top + k / 3 * down) * columns + left + k % 3 * across));
        return cleat::lazy(whole, {rows, columns})
            .slice({0, top + 2 * down, 3, -static_cast<std::ptrdiff_t>(down)})
            .slice({1, left, 3, static_cast<std::ptrdiff_t>(across)});
    };
    int apart = 0;
    for (int turn = 0; turn < 300; ++turn) {
        std::set<int> read, written;
        const auto from = window(read), to = window(written);
        const bool shares =
            std::any_of(read.begin(), read.end(), [&](int element) { return written.contains(element); });
        apart += !shares;
        if (shares && read != written)
            CHECK_ERROR(cleat::assign(queue, to, from), "assign", "overlap");
        else
            cleat::assign(queue, to, from);
    }
    CHECK((apart > 50 && apart < 250));
}
