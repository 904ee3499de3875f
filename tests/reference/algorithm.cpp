#include "example.hpp"

#include <cleat/algorithm.hpp>

#include <algorithm>

EXAMPLE("transform") {
    // [transform]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::transform(queue, x, x, "x * x");
    CHECK(x.read(queue) == std::vector{1, 4, 9});
    // [transform]
}

EXAMPLE("iota") {
    // [iota]
    cleat::Buffer<int> x{context, 3};
    cleat::iota(queue, x, 5);
    CHECK(x.read(queue) == std::vector{5, 6, 7});
    // [iota]
}

EXAMPLE("generate") {
    // [generate]
    cleat::Buffer<int> x{context, 4};
    cleat::generate(queue, x, "i * i");
    CHECK(x.read(queue) == std::vector{0, 1, 4, 9});
    // [generate]
}

EXAMPLE("for_each") {
    // [for_each]
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::for_each(queue, 2, cleat::Snippet{"p[2 * i] = 0;"}.writing("p", x));
    CHECK(x.read(queue) == std::vector{0, 2, 0, 4});
    // [for_each]
}

EXAMPLE("Snippet") {
    // [Snippet]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::Snippet add{"x + step"};
    for (int step : {10, 100})
        cleat::transform(queue, x, x, add.with("step", step)); // both steps use one program
    CHECK(x.read(queue) == std::vector{111, 112, 113});
    // [Snippet]
}

EXAMPLE("reduce") {
    // [reduce]
    cleat::Buffer x{queue, std::vector{2, 3, 4}};
    CHECK(cleat::reduce(queue, x) == 9);
    CHECK(cleat::reduce(queue, x, 1, "a * b") == 24);
    // [reduce]
}

EXAMPLE("reduce_into") {
    // [reduce_into]
    cleat::Buffer x{queue, std::vector{2, 3, 4}};
    cleat::Buffer<int> sum{context, 1};
    cleat::reduce_into(queue, x, sum); // the sum stays on the device
    CHECK(sum.read_at(queue, 0) == 9);
    // [reduce_into]
}

EXAMPLE("transform_reduce") {
    // [transform_reduce]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK(cleat::transform_reduce(queue, x, 0, cleat::plus, "x * x") == 14);
    // [transform_reduce]
}

EXAMPLE("transform_reduce_into") {
    // [transform_reduce_into]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::Buffer<int> squares{context, 1};
    cleat::transform_reduce_into(queue, x, squares, 0, cleat::plus, "x * x");
    CHECK(squares.read_at(queue, 0) == 14);
    // [transform_reduce_into]
}

EXAMPLE("inclusive_scan") {
    // [inclusive_scan]
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::inclusive_scan(queue, x, x);
    CHECK(x.read(queue) == std::vector{1, 3, 6, 10});
    // [inclusive_scan]
}

EXAMPLE("exclusive_scan") {
    // [exclusive_scan]
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::exclusive_scan(queue, x, x);
    CHECK(x.read(queue) == std::vector{0, 1, 3, 6});
    // [exclusive_scan]
}

EXAMPLE("count_if") {
    // [count_if]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    CHECK(cleat::count_if(queue, x, "x > 0") == 2);
    // [count_if]
}

EXAMPLE("find_if") {
    // [find_if]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    CHECK(cleat::find_if(queue, x, "x > 0") == 1);
    // [find_if]
}

EXAMPLE("min_element") {
    // [min_element]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    CHECK(cleat::min_element(queue, x) == 2);
    // [min_element]
}

EXAMPLE("max_element") {
    // [max_element]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    CHECK(cleat::max_element(queue, x) == 3);
    // [max_element]
}

EXAMPLE("lower_bound") {
    // [lower_bound]
    cleat::Buffer sorted{queue, std::vector{10, 20, 20, 30}};
    cleat::Buffer wanted{queue, std::vector{20, 35}};
    cleat::Buffer<int> indices{context, 2};
    cleat::lower_bound(queue, sorted, wanted, indices);
    CHECK(indices.read(queue) == std::vector{1, 4});
    // [lower_bound]
}

EXAMPLE("upper_bound") {
    // [upper_bound]
    cleat::Buffer sorted{queue, std::vector{10, 20, 20, 30}};
    cleat::Buffer wanted{queue, std::vector{20, 35}};
    cleat::Buffer<int> indices{context, 2};
    cleat::upper_bound(queue, sorted, wanted, indices);
    CHECK(indices.read(queue) == std::vector{3, 4});
    // [upper_bound]
}

EXAMPLE("copy_if") {
    // [copy_if]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    cleat::Buffer<int> positive{context, x.size()};
    std::size_t count = cleat::copy_if(queue, x, positive, "x > 0");
    CHECK(positive.slice(0, count).read(queue) == std::vector{5, 7});
    // [copy_if]
}

EXAMPLE("copy_if_into") {
    // [copy_if_into]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    cleat::Buffer<int> positive{context, x.size()};
    cleat::Buffer<cl_uint> count{context, 1};
    cleat::copy_if_into(queue, x, positive, count, "x > 0"); // the count stays on the device
    CHECK(positive.slice(0, count.read_at(queue, 0)).read(queue) == std::vector{5, 7});
    // [copy_if_into]
}

EXAMPLE("partition") {
    // [partition]
    cleat::Buffer x{queue, std::vector{-1, 5, -2, 7}};
    CHECK(cleat::partition(queue, x, "x > 0") == 2);
    CHECK(x.read(queue) == std::vector{5, 7, -1, -2});
    // [partition]
}

EXAMPLE("sort") {
    // [sort]
    cleat::Buffer x{queue, std::vector{2, -3, 1}};
    cleat::sort(queue, x);
    CHECK(x.read(queue) == std::vector{-3, 1, 2});
    // [sort]
}

EXAMPLE("sort_by_key") {
    // [sort_by_key]
    cleat::Buffer keys{queue, std::vector{3, 1, 2}};
    cleat::Buffer values{queue, std::vector{30, 10, 20}};
    cleat::sort_by_key(queue, keys, values);
    CHECK(values.read(queue) == std::vector{10, 20, 30});
    // [sort_by_key]
}

EXAMPLE("merge") {
    // [merge]
    cleat::Buffer a{queue, std::vector{1, 4}};
    cleat::Buffer b{queue, std::vector{2, 3, 5}};
    cleat::Buffer<int> both{context, 5};
    cleat::merge(queue, a, b, both);
    CHECK(both.read(queue) == std::vector{1, 2, 3, 4, 5});
    // [merge]
}

EXAMPLE("unique_copy") {
    // [unique_copy]
    cleat::Buffer x{queue, std::vector{7, 7, 8, 7}};
    cleat::Buffer<int> firsts{context, x.size()};
    std::size_t runs = cleat::unique_copy(queue, x, firsts);
    CHECK(firsts.slice(0, runs).read(queue) == std::vector{7, 8, 7});
    // [unique_copy]
}

EXAMPLE("reduce_by_key") {
    // [reduce_by_key]
    cleat::Buffer keys{queue, std::vector{7, 7, 8, 8}};
    cleat::Buffer values{queue, std::vector{1, 2, 3, 4}};
    cleat::Buffer<int> firsts{context, 2};
    cleat::Buffer<int> sums{context, 2};
    CHECK(cleat::reduce_by_key(queue, keys, values, firsts, sums) == 2);
    CHECK(firsts.read(queue) == std::vector{7, 8});
    CHECK(sums.read(queue) == std::vector{3, 7});
    // [reduce_by_key]
}

EXAMPLE("inclusive_scan_by_key") {
    // [inclusive_scan_by_key]
    cleat::Buffer keys{queue, std::vector{7, 7, 8, 8}};
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::inclusive_scan_by_key(queue, keys, x, x);
    CHECK(x.read(queue) == std::vector{1, 3, 3, 7});
    // [inclusive_scan_by_key]
}

EXAMPLE("exclusive_scan_by_key") {
    // [exclusive_scan_by_key]
    cleat::Buffer keys{queue, std::vector{7, 7, 8, 8}};
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::exclusive_scan_by_key(queue, keys, x, x);
    CHECK(x.read(queue) == std::vector{0, 1, 0, 3});
    // [exclusive_scan_by_key]
}

EXAMPLE("segmented_reduce") {
    // [segmented_reduce]
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4, 5}};
    cleat::Buffer offsets{queue, std::vector{0, 2, 5}}; // the segments are {1, 2} and {3, 4, 5}
    cleat::Buffer<int> sums{context, 2};
    cleat::segmented_reduce(queue, x, offsets, sums);
    CHECK(sums.read(queue) == std::vector{3, 12});
    // [segmented_reduce]
}

EXAMPLE("segmented_sort") {
    // [segmented_sort]
    cleat::Buffer x{queue, std::vector{5, 4, 3, 2, 1}};
    cleat::Buffer offsets{queue, std::vector{0, 2, 5}}; // the segments are {5, 4} and {3, 2, 1}
    cleat::segmented_sort(queue, x, offsets);
    CHECK(x.read(queue) == std::vector{4, 5, 1, 2, 3});
    // [segmented_sort]
}

EXAMPLE("histogram") {
    // [histogram]
    cleat::Buffer ages{queue, std::vector{3, 25, 8, 29, 21}};
    cleat::Buffer<cl_uint> counts{context, 3};
    cleat::histogram(queue, ages, counts, "x / 10");
    CHECK(counts.read(queue) == std::vector<cl_uint>{2, 0, 3});
    // [histogram]
}

EXAMPLE("gather") {
    // [gather]
    cleat::Buffer x{queue, std::vector{10, 20, 30}};
    cleat::Buffer indices{queue, std::vector{2, 0, 1}};
    cleat::Buffer<int> y{context, 3};
    cleat::gather(queue, indices, x, y);
    CHECK(y.read(queue) == std::vector{30, 10, 20});
    // [gather]
}

EXAMPLE("scatter") {
    // [scatter]
    cleat::Buffer x{queue, std::vector{10, 20, 30}};
    cleat::Buffer indices{queue, std::vector{2, 0, 1}};
    cleat::Buffer<int> y{context, 3};
    cleat::scatter(queue, x, indices, y);
    CHECK(y.read(queue) == std::vector{20, 30, 10});
    // [scatter]
}

EXAMPLE("reverse") {
    // [reverse]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::reverse(queue, x);
    CHECK(x.read(queue) == std::vector{3, 2, 1});
    // [reverse]
}

EXAMPLE("Random") {
    // [Random]
    cleat::Random random{42};
    cleat::Buffer<int> dice{context, 1000};
    random.uniform(queue, dice, 1, 7); // 7 is left out
    std::vector<int> rolls = dice.read(queue);
    CHECK(*std::min_element(rolls.begin(), rolls.end()) == 1);
    CHECK(*std::max_element(rolls.begin(), rolls.end()) == 6);
    // [Random]
}

EXAMPLE("remove_if") {
    // [remove_if]
    cleat::Buffer x{queue, std::vector{30, 10, 40, 10}};
    std::size_t left = cleat::remove_if(queue, x, "x < 20");
    CHECK(x.slice(0, left).read(queue) == std::vector{30, 40});
    // [remove_if]
}

EXAMPLE("unique") {
    // [unique]
    cleat::Buffer x{queue, std::vector{1, 1, 2, 2, 1}};
    std::size_t runs = cleat::unique(queue, x);
    CHECK(x.slice(0, runs).read(queue) == std::vector{1, 2, 1});
    // [unique]
}

EXAMPLE("weighted_histogram") {
    // [weighted_histogram]
    cleat::Buffer bins{queue, std::vector{1, 0, 1}};
    cleat::Buffer weights{queue, std::vector{0.5F, 2.0F, 0.25F}};
    cleat::Buffer<float> sums{context, 2};
    cleat::weighted_histogram(queue, bins, weights, sums);
    CHECK(sums.read(queue) == std::vector{2.0F, 0.75F});
    // [weighted_histogram]
}

EXAMPLE("merge_by_key") {
    // [merge_by_key]
    cleat::Buffer a{queue, std::vector{1, 3}}, a_values{queue, std::vector{10, 30}};
    cleat::Buffer b{queue, std::vector{2}}, b_values{queue, std::vector{20}};
    cleat::Buffer<int> keys{context, 3}, values{context, 3};
    cleat::merge_by_key(queue, a, a_values, b, b_values, keys, values);
    CHECK(values.read(queue) == std::vector{10, 20, 30});
    // [merge_by_key]
}

EXAMPLE("argsort") {
    // [argsort]
    cleat::Buffer x{queue, std::vector{30, 10, 40, 10}};
    cleat::Buffer<int> order{context, 4};
    cleat::argsort(queue, x, order);
    CHECK(order.read(queue) == std::vector{1, 3, 0, 2});
    // [argsort]
}

EXAMPLE("top_k") {
    // [top_k]
    cleat::Buffer x{queue, std::vector{30, 10, 40, 10}};
    cleat::Buffer<int> values{context, 2}, indices{context, 2};
    cleat::top_k(queue, x, values, indices);
    CHECK(values.read(queue) == std::vector{40, 30});
    CHECK(indices.read(queue) == std::vector{2, 0});
    // [top_k]
}

EXAMPLE("nth_value") {
    // [nth_value]
    cleat::Buffer x{queue, std::vector{30, 10, 40, 10}};
    CHECK(cleat::nth_value(queue, x, 2) == 30);
    // [nth_value]
}

EXAMPLE("set_union") {
    // [set_union]
    cleat::Buffer a{queue, std::vector{1, 2, 2, 4}}, b{queue, std::vector{2, 3, 4}};
    cleat::Buffer<int> out{context, 7};
    std::size_t count = cleat::set_union(queue, a, b, out);
    CHECK(out.slice(0, count).read(queue) == std::vector{1, 2, 2, 3, 4});
    // [set_union]
}

EXAMPLE("set_intersection") {
    // [set_intersection]
    cleat::Buffer a{queue, std::vector{1, 2, 2, 4}}, b{queue, std::vector{2, 3, 4}};
    cleat::Buffer<int> out{context, 7};
    std::size_t count = cleat::set_intersection(queue, a, b, out);
    CHECK(out.slice(0, count).read(queue) == std::vector{2, 4});
    // [set_intersection]
}

EXAMPLE("set_difference") {
    // [set_difference]
    cleat::Buffer a{queue, std::vector{1, 2, 2, 4}}, b{queue, std::vector{2, 3, 4}};
    cleat::Buffer<int> out{context, 7};
    std::size_t count = cleat::set_difference(queue, a, b, out);
    CHECK(out.slice(0, count).read(queue) == std::vector{1, 2});
    // [set_difference]
}

EXAMPLE("set_symmetric_difference") {
    // [set_symmetric_difference]
    cleat::Buffer a{queue, std::vector{1, 2, 2, 4}}, b{queue, std::vector{2, 3, 4}};
    cleat::Buffer<int> out{context, 7};
    std::size_t count = cleat::set_symmetric_difference(queue, a, b, out);
    CHECK(out.slice(0, count).read(queue) == std::vector{1, 2, 3});
    // [set_symmetric_difference]
}
