#include "records.hpp"

TEST_CASE("sizes that do not agree, overlap and narrow indices are errors") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto host = test::random_bits<int>(300);
    const cleat::Buffer a{queue, host}, b{queue, host}, c{queue, host}, d{queue, host};
    const cleat::Slice<int> shorter = d.slice(0, 299);
    const cleat::Buffer<cl_uchar> bytes{queue.context(), 300};

    CHECK_ERROR(cleat::gather(queue, a, b, shorter), "gather", "300", "the indices", "299");
    CHECK_ERROR(cleat::scatter(queue, a, shorter, b), "scatter", "299", "the indices");
    CHECK_ERROR(cleat::lower_bound(queue, a, b, shorter), "lower_bound", "299");
    CHECK_ERROR(cleat::reduce_by_key(queue, a, shorter, b, c), "the keys", "the values", "299");
    CHECK_ERROR(cleat::inclusive_scan_by_key(queue, shorter, a, b), "inclusive_scan_by_key", "299");
    CHECK_ERROR(cleat::segmented_reduce(queue, a, b, c), "segmented_reduce", "301 offsets");
    CHECK_ERROR(cleat::segmented_sort(queue, a, b.slice(0, 0)), "segmented_sort", "no offsets");
    CHECK_ERROR(cleat::merge(queue, a, b, c), "merge", "300 and 300");
    CHECK_ERROR(cleat::copy_if_into(queue, a, b, c, "x"), "copy_if_into", "the count", "one element");
    CHECK_ERROR(cleat::reduce(queue, a.slice(0, 0), cleat::max), "reduce", "empty");

    CHECK_ERROR(cleat::gather(queue, a, b, b), "gather", "overlap");
    CHECK_ERROR(cleat::merge(queue, a.slice(0, 100).sub_buffer(), shorter.slice(0, 200), a), "overlap");
    CHECK_ERROR(cleat::scatter(queue, a, b, b), "the indices", "overlap");
    CHECK_ERROR(cleat::upper_bound(queue, a, b, a), "the sorted input", "overlap");
    CHECK_ERROR(cleat::reduce_by_key(queue, a, b, c, c), "the output of keys", "overlap");
    CHECK_ERROR(cleat::exclusive_scan_by_key(queue, a, b, a), "the keys", "overlap");
    CHECK_ERROR(cleat::segmented_sort(queue, a, a.slice(0, 2)), "the offsets", "overlap");
    CHECK_ERROR(cleat::histogram(queue, a, a), "histogram", "overlap");
    CHECK_ERROR(cleat::merge(queue, a.slice(0, 1), shorter, a), "the first input", "overlap");
    CHECK_ERROR(cleat::copy_if_into(queue, a, b, b.slice(299, 1), "x"), "the count", "overlap");

    CHECK_ERROR(cleat::gather(queue, bytes, a, b), "uchar", "too narrow", "299");
    CHECK_ERROR(cleat::scatter(queue, a, bytes, b), "too narrow");
    CHECK_ERROR(cleat::lower_bound(queue, a.slice(0, 256), b, bytes), "too narrow", "256");
    CHECK_ERROR(cleat::segmented_sort(queue, a.slice(0, 128), bytes.as<std::int8_t>()), "too narrow", "128");
    CHECK_ERROR(cleat::histogram(queue, a, bytes), "the counts", "too narrow");
    CHECK_ERROR(cleat::copy_if_into(queue, a, b, bytes.slice(0, 1), "x"), "the count", "too narrow");
    for (const cleat::Buffer<int>& buffer : {a, b, c, d})
        CHECK(buffer.read(queue) == host);
}

TEST_CASE("argument-dependent lookup finds the algorithms") {
    const cleat::Buffer data{test::queue(), std::vector{1, 2, 3}};
    reverse(test::queue(), data);
    CHECK(data.read(test::queue()) == std::vector{3, 2, 1});
}
