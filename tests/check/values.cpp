#include "checked.hpp"

#include <algorithm>
#include <cmath>

using test::checked;
using test::Floats;

namespace {

template <class T>
bool is_all_nan(const cleat::Buffer<T>& buffer) {
    const std::vector<T> values = buffer.read(checked().queue);
    return std::all_of(values.begin(), values.end(), [](T value) { return std::isnan(static_cast<double>(value)); });
}

} // namespace

TEST_CASE("new memory is NaN, and so is a pooled block each time") {
    const test::Checked& on = checked();
    CHECK(is_all_nan(cleat::Buffer<float>{on.context, 1001}));
    CHECK(is_all_nan(cleat::Buffer<double>{on.context, 3}));
    CHECK(is_all_nan(cleat::Buffer<cleat::half>{on.context, 1}));
    CHECK(is_all_nan(cleat::Buffer<cleat::half>{on.context, 7}));
    const cleat::Pool pool{on.queue};
    pool.allocate<float>(9).fill(on.queue, 0);
    CHECK(is_all_nan(pool.allocate<float>(9)));
}

TEST_CASE("reading what nothing has written is a warning, once") {
    const test::Checked& on = checked();
    const auto warnings = [&](const auto& use) {
        const cleat::Buffer<float> fresh{on.context, 4}, other{on.queue, Floats(4)};
        const test::LogCapture log;
        use(fresh, other);
        static_cast<void>(fresh.read(on.queue));
        const std::string text = log.text();
        return text.find("nothing has written") == text.npos                           ? 0
               : text.find("nothing has written") == text.rfind("nothing has written") ? 1
                                                                                       : 2;
    };
    CHECK(warnings([](auto&, auto&) {}) == 1);
    CHECK(warnings([&](auto& fresh, auto& other) { on.relay(on.queue, 1, other, fresh, 1); }) == 1);
    CHECK(warnings([&](auto& fresh, auto& other) { fresh.copy_to(on.queue, other); }) == 1);
    CHECK(warnings([&](auto& fresh, auto& other) { other.copy_to(on.queue, fresh); }) == 0);
    CHECK(warnings([&](auto& fresh, auto&) { on.poke(on.queue, 1, fresh, 0, 1); }) == 0);
    CHECK(warnings([&](auto& fresh, auto&) { fresh.map_write(on.queue)[0] = 1; }) == 0);
    CHECK(warnings([](auto& fresh, auto&) { static_cast<void>(fresh.native()); }) == 0);
    CHECK(warnings([&](auto& fresh, auto&) {
              on.relay(on.queue.async(), 1, fresh, cleat::in(Floats(1)), 1).wait();
              on.relay(on.queue, 1, fresh, cleat::Array<float>{on.queue, 1}, 1);
          }) == 0);

    const test::ScopedVariable check{"CLEAT_CHECK", "1"}, quiet{"CLEAT_LOG", ""};
    CHECK(cleat::detail::logs_to_stderr(cleat::LogLevel::warn));
    CHECK_FALSE(cleat::detail::logs_to_stderr(cleat::LogLevel::info));
    CHECK_FALSE(cleat::detail::logs_to_stderr(cleat::LogLevel::warn, cleat::detail::LogTopic::machine));
}

TEST_CASE("CLEAT_CHECK=nan names the first kernel that writes one, and where") {
    const test::Checked on{test::checked_context("nan")};
    const cleat::Buffer in{on.queue, Floats{1, 2, 0, 4, 0}};
    const cleat::Buffer<cleat::float3> out{on.context, 5};
    on.ratio(on.queue, 2, in, out); // the rest is NaN already
    CHECK_ERROR(on.ratio(on.queue, 5, in, out), "kernel \"ratio\", argument 2", "wrote a NaN to element 2 of 5");

    const cleat::Buffer<float> unset{on.context, 4}, copy{on.context, 4};
    CHECK_ERROR(on.relay(on.queue, 1, copy, unset, 1), "kernel \"relay\"", "a NaN to element 0 of 4");
    on.poke(on.queue, 1, copy, 1, HUGE_VALF);
    CHECK_ERROR(cleat::Kernel(on.program, "accumulate")(on.queue, 1, unset), "a NaN to element 0 of 4");

    const cleat::Buffer arena{on.queue, std::vector<std::byte>(256)};
    CHECK_ERROR(on.poke(on.queue, 1, arena, 5, NAN), "a NaN to element 5 of 64");

    const auto check_root = [&]<class T>(T) {
        const cleat::Buffer<T> roots{on.context, 9};
        CHECK_ERROR(cleat::generate(on.queue, roots.slice(1, 7), "sqrt(4.0f - i)"), "generate",
                    "a NaN to element 5 of 7");
    };
    check_root(cleat::half{});
    checked().poke(checked().queue, 1, cleat::Buffer<float>{checked().context, 1}, 0, NAN);
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    check_root(0.0);
}

TEST_CASE("an algorithm's index or offset out of range throws") {
    const cleat::Queue& queue = checked().queue;
    const cleat::Buffer data{queue, std::vector{5, 6, 7}}, out = data.clone(queue);
    const cleat::Buffer indices{queue, std::vector{2, 0, 1}};
    cleat::gather(queue, indices, data, out);
    CHECK(out.read(queue) == std::vector{7, 5, 6});
    indices.write(queue, std::vector{0, 3, -2});
    CHECK_ERROR(cleat::gather(queue, indices, data, out), "gather: element 1 of the indices is 3",
                "range for 3 elements");
    indices.write_at(queue, 1, 2);
    CHECK_ERROR(cleat::scatter(queue.async(), data, indices, out), "scatter: element 2 of the indices is -2");

    indices.write(queue, std::vector{0, 2, 3});
    cleat::segmented_reduce(queue, data, indices, out.slice(0, 2));
    CHECK(out.slice(0, 2).read(queue) == std::vector{11, 7});
    indices.write_at(queue, 2, 4);
    CHECK_ERROR(cleat::segmented_reduce(queue, data, indices, out.slice(0, 2)), "element 2 of the offsets is 4");
    indices.write_at(queue, 2, 1);
    CHECK_ERROR(cleat::segmented_sort(queue, data, indices), "segmented_sort", "less than the one before");
}
