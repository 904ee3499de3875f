#include "host_array.hpp"

#include <cleat/runtime/user_event.hpp>
#include <cleat/workspace/array.hpp>

#include <future>

using cleat::lazy;
using test::Item;

namespace {

struct [[gnu::packed]] Packed {
    cl_uchar tag;
    int value;
};
CLEAT_STRUCT(Packed, tag, value);

std::size_t occurrences(const std::string& text, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1))
        ++count;
    return count;
}

} // namespace

TEST_CASE("several outputs are all computed before any is stored", "[kernels]") {
    test::for_each_size(
        cleat::detail::Family::transform, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
            std::vector<int> a = test::small_numbers<int>(n);
            std::vector<cl_short> b = test::random_below<cl_short>(n, 100);
            const test::Guarded x{queue, a, margin};
            const test::Guarded y{queue, b, margin};
            const cleat::Buffer six{queue, std::vector{6}}, two{queue, std::vector{2}};
            const auto alpha = lazy(six) / two;
            cleat::assign(queue, std::tie(x.slice, y.slice), std::tuple{x.slice + alpha * y.slice, lazy(x.slice) - 1});
            for (std::size_t i = 0; i < n; ++i)
                b[i] = static_cast<cl_short>(std::exchange(a[i], a[i] + 3 * b[i]) - 1);
            x.check(a);
            y.check(b);
        });
}

TEST_CASE("a transpose of any shape is assigned", "[kernels]") {
    const std::size_t many = test::simulated() ? 70 : 1300;
    for (const test::Rig& rig : test::both_rigs()) {
        for (const test::Extents& extents :
             std::vector<test::Extents>{{1, 67, 1, 35}, {2, 3, 1, many}, {1, many, 2, 2}, {3, 33, 2, 9}}) {
            CAPTURE(rig.name, extents);
            const test::HostArray<int> host{extents, test::iota<int>(test::count_of(extents))};
            const test::Guarded out{rig.queue, host.values};
            const auto whole = lazy(cleat::Buffer{rig.queue, host.values}, cleat::Shape{extents});
            cleat::assign(rig.queue, out.slice, whole.permuted({0, 3, 2, 1}));
            out.check(test::HostArray<int>::made({extents[0], extents[3], extents[2], extents[1]},
                                                 [&](const test::Extents& at) {
                                                     return host({at[0], at[3], at[2], at[1]});
                                                 })
                          .values);
        }
    }
}

TEST_CASE("new numbers, sizes and strides build nothing") {
    const cleat::Queue queue = test::own_rig().queue;
    std::size_t built = 0;
    for (const int size : {3, 4, 9, 40}) {
        const cleat::Buffer data{queue, test::iota<int>(cleat::Size{size * size * 3})};
        const auto m = lazy(data, {size, size * 3});
        const auto part = m.slice({.axis = 1, .first = size % 2, .count = size, .step = 2 + size % 2});
        const std::vector<int> values = (size * part + m.at(0, 1).slice(1, size)).read(queue);
        CHECK(values.at(1) == size * (2 + 2 * (size % 2)) + size * 3 + 2);
        built = built != 0 ? built : test::programs_built(queue);
        CHECK(test::programs_built(queue) == built);
    }
}

TEST_CASE("a shared subexpression is computed once") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer x{queue, std::vector{0.0F, 0.0F}};
    cleat::Expression<float> sum = cos(lazy(x));
    for (int turn = 0; turn < 20; ++turn)
        sum = cleat::where(x >= sum, sum - sum, sum + sum); // NOLINT(misc-redundant-expression)
    CHECK(sum.read(queue) == std::vector{0x1p20F, 0x1p20F});
    CHECK(occurrences(sum.source(), "cos(") == 1);
    CHECK(occurrences(sum.source(), "range0[i]") == 1);
}

TEST_CASE("the source of an expression is plain OpenCL C") {
    const cleat::Buffer<float> x{test::own_rig().queue.context(), 4};
    const auto wave = cleat::lazy<float>(4, cleat::Snippet{"sin(w * i)"}.with("w", 0.1F));
    const std::string source = cleat::where(lazy(x) > 0, 2 * sqrt(lazy(x)), wave).source();
    CAPTURE(source);
    CHECK(occurrences(source, "return sin(w * i);") == 1);
    CHECK(occurrences(source, "\n") < 25);
    CHECK_NOTHROW(cleat::Program{x.context(), source + "kernel void nothing(int unused) {}"});
}

TEST_CASE("where evaluates only the side that it takes, and a bad index is reported") {
    const cleat::Queue queue{test::own_rig().queue.context()};
    const cleat::Buffer table{queue, std::vector{10, 20, 30}}, places{queue, std::vector{2, -5, 0, 7}};
    const auto at = lazy(places), found = lazy(table)[at];
    CHECK((cleat::where(at >= 0 && at < 3 && found > 10, found, 1) + cleat::where(at == 0, found, 0)).read(queue) ==
          std::vector{30, 1, 11, 1});

    const cleat::Buffer<int> out{queue.context(), 4};
    CHECK_ERROR(cleat::assign(queue.async(), out, found + lazy(places)[cleat::indices<int>(4)] * 0).wait(),
                "assign: element 1 of the indices is -5, which is out of range for 3 elements");
    CHECK(out.read(queue) == std::vector{30, 0, 10, 0});
    CHECK_ERROR(cleat::reduce(queue, found.slice(2, 2)), "reduce: element 3 of the indices is 7");
    CHECK_ERROR(found.read(queue.async()).get(), "element 1 of the indices is -5");
    queue.finish();
}

TEST_CASE("fields are windows, and two fields do not overlap") {
    for (const test::Rig& rig : test::both_rigs()) {
        const cleat::Queue& queue = rig.queue;
        std::vector<Item> host = test::random_items(test::some_size());
        const test::Guarded items{queue, host};
        const auto weight = cleat::field(items.slice, &Item::weight);
        const auto chosen = cleat::where(weight > 3, items.slice, Item{-9, 0, 0});
        const cleat::Buffer<int> keys{queue.context(), host.size()};
        cleat::assign(queue, keys, cleat::field(chosen, &Item::key));
        cleat::assign(queue, weight, weight * keys + cleat::field(items.slice, &Item::tag));
        for (Item& item : host)
            item.weight =
                item.weight * static_cast<float>(item.weight > 3 ? item.key : -9) + static_cast<float>(item.tag);
        items.check(host);
    }
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer packed{queue, std::vector<Packed>{{1, 10}, {2, 20}}};
    cleat::assign(queue, cleat::field(packed, &Packed::value),
                  cleat::field(packed, &Packed::value) + cleat::field(packed, &Packed::tag));
    CHECK(int{packed.read_at(queue, 1).value} == 22);
}

TEST_CASE("a mistake with shapes, windows or overlap is an error, and changes nothing") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, test::iota<int>(12)}, four{queue, test::iota<int>(4)};
    const auto m = lazy(data, {3, 4});
    CHECK_ERROR(m + m.transposed(), "{3, 4}", "{4, 3}", "broadcast");
    CHECK_ERROR(cleat::assign(queue, m.transposed(), four), "assign", "{4}", "{4, 3}");
    CHECK_ERROR(cleat::assign(queue, four, m), "{3, 4}", "12", "has 4");
    CHECK_ERROR(cleat::assign(queue, std::tie(data, four), std::tuple{1, 2}), "12", "another has 4");
    CHECK_ERROR(lazy(data, {5, 2}), "12", "{5, 2}");
    CHECK_ERROR((cleat::Shape{1, 1, 1, 1, 1, 1, 1}), "at most 6 axes");
    CHECK_ERROR((cleat::Shape{0, SIZE_MAX / 8, 8}), "too many");
    CHECK_ERROR(m.slice(2, 2), "slice", "axis 0", "{3, 4}");
    CHECK_ERROR(m.slice({.axis = 1, .first = 1, .count = 3, .step = -1}), "steps of -1");
    CHECK_ERROR(m.slice({.step = 0}), "step");
    CHECK_ERROR(m.at(1, 4), "position 4", "axis 1");
    CHECK_ERROR(m.along(2), "no axis 2");
    CHECK_ERROR(m.permuted({0, 0}), "permuted", "once");
    CHECK_ERROR(cleat::indices<cl_uchar>(257), "too narrow", "256");
    CHECK_ERROR(cleat::indices<cleat::half>(65'506), "too narrow", "65505");
    CHECK_ERROR(cleat::Expression<int>{} + 1, "Expression", "empty");

    CHECK_ERROR(cleat::assign(queue, m + 1, 0), "the output", "window");
    CHECK_ERROR(cleat::assign(queue, cleat::cast<int>(m), 0), "window");
    CHECK_ERROR(cleat::sort(queue, lazy(data)[four]), "sort", "the keys", "window");
    CHECK_ERROR(cleat::inclusive_scan(queue, data, -m), "inclusive_scan", "window");

    CHECK_ERROR(cleat::assign(queue, data, m.transposed()), "the value and the output overlap");
    CHECK_ERROR(cleat::assign(queue, m, m - m.at(0, 0)), "overlap");
    CHECK_ERROR(cleat::assign(queue, data, lazy(data).slice({.step = -1})), "overlap");
    CHECK_ERROR(cleat::assign(queue, four, lazy(four)[cleat::indices(4)]), "overlap");
    CHECK_ERROR(cleat::assign(queue, std::tie(data, m), std::tuple{1, 2}),
                "a later output and the first output overlap");
    CHECK_ERROR(cleat::reduce_into(queue, m.along(0), m.at(0, 2)), "overlap");
    CHECK_ERROR(cleat::inclusive_scan(queue, m.along(0), m.slice({.step = -1})), "overlap");
    CHECK_ERROR(cleat::assign(queue, four, lazy(cleat::Buffer<int>{cleat::Context{queue.device()}, 4})), "the value",
                "context");
    CHECK(data.read(queue) == test::iota<int>(12));
}

TEST_CASE("an expression that is too large is refused before anything is built") {
    const cleat::Queue queue = test::own_rig().queue;
    const std::size_t built = test::programs_built(queue);
    const cleat::Buffer<float> data{queue.context(), 2000}, out{queue.context(), 1};
    const auto nested = [&] {
        for (auto sum = lazy(out);;)
            sum = sum + 1;
    };
    CHECK_ERROR(nested(), "200", "assign a part");

    const std::function<cleat::Expression<float>(std::size_t, std::size_t)> sum_of = [&](std::size_t first,
                                                                                         std::size_t count) {
        return count == 1 ? lazy(data).slice(first, 1)
                          : sum_of(first, count / 2) + sum_of(first + count / 2, count - count / 2);
    };
    const std::size_t operands = queue.device().info<CL_DEVICE_MAX_PARAMETER_SIZE>() / 16;
    if (operands <= data.size())
        CHECK_ERROR(cleat::assign(queue, out, sum_of(0, operands)), "kernel arguments", "assign a part");

    // Each level reads the level below at two positions, which a reshape hides from each other.
    auto doubling = cleat::indices<float>(std::size_t{1} << 29);
    while (doubling.size() > 1) {
        const auto pairs = doubling.reshaped({doubling.size() / 2, 2});
        doubling = pairs.at(1, 0) + pairs.at(1, 1);
    }
    CHECK_ERROR(cleat::assign(queue, out, doubling), "4096 operations", "assign a part");
    CHECK(test::programs_built(queue) == built);
}

TEST_CASE("an expression keeps its memory alive, waits for user events, and keeps an Array current") {
    const cleat::Queue queue{test::own_rig().queue.context()};
    cleat::Array<int> array{queue, std::vector{1, 2, 3, 4}};
    const auto m = lazy(array, {2, 2});
    const auto sum = m + lazy(cleat::Buffer{queue, std::vector{10, 20}});
    array.edit()[0] = 5;
    const cleat::UserEvent start{queue.context()};
    const cleat::Event assigned = cleat::assign(queue.async(start), m.at(1, 0), sum.at(1, 1));
    CHECK(assigned.status() < cleat::EventStatus::complete);
    start.complete();
    CHECK(std::ranges::equal(array.view(), std::vector{22, 2, 24, 4}));
    CHECK(sum.read(queue.async(assigned)).get() == std::vector{32, 22, 34, 24});
}

TEST_CASE("threads share an expression") {
    NEEDS_THREADS();
    const cleat::Queue queue = test::own_rig().queue;
    const auto m = lazy(cleat::Buffer{queue, test::iota<int>(600)}, {20, 30}).transposed();
    const auto run = [&](int factor) {
        int right = 0;
        for (int turn = 0; turn < 20; ++turn)
            right += cleat::reduce(queue, factor * m + 1) == factor * 599 * 300 + 600;
        return right;
    };
    auto second = std::async(std::launch::async, run, 2), third = std::async(std::launch::async, run, 3);
    CHECK(run(1) + second.get() + third.get() == 60);
}
