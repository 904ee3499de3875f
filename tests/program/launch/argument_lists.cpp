#include "support/test.hpp"

#include <cleat/program/kernel.hpp>

namespace {

cleat::Kernel scaled_sum() {
    static const cleat::Program program{test::context(), R"(
        kernel void scaled_sum(int a, global const int* x, global int* y) {
            y[get_global_id(0)] += a * x[get_global_id(0)];
        })"};
    return {program, "scaled_sum"};
}

} // namespace

TEST_CASE("Arguments are set by index, and setting again replaces in this copy alone") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer x{queue, std::vector{1, 2}}, y{queue, std::vector{0, 0}};
    cleat::Arguments first;
    first.set(1, x.slice(0, 1)).set(0, 2).add(y);
    cleat::Arguments second = first;
    second.set(0, 100U).set(1, x);
    CHECK(second.size() == 3);
    scaled_sum()(queue, 1, first);
    scaled_sum().bind(2, second)(queue.async()).wait();
    CHECK(y.read(queue) == std::vector{102, 200});
    CHECK_ERROR(first.set(-1, 0), "negative");
    CHECK_ERROR(scaled_sum()(queue, 1, first.set(3, 0)), "no parameter at index 3");
    CHECK_ERROR(scaled_sum()(queue, 1, cleat::Arguments{}.set(0, 1).set(2, y)), "argument at index 1", "not set");
}

TEST_CASE("Arguments are set by name, and an error gives the index that set takes") {
    const cleat::Queue& queue = test::queue();
    const cleat::Kernel kernel = scaled_sum();
    const cleat::Buffer x{queue, std::vector{1, 2}}, y{queue, std::vector{0, 0}};
    int factor = 0;
    cleat::Arguments list;
    list.set("x", y).set(2, y).set(std::string{"a"}, std::ref(factor)).set("x", x);
    if (kernel.signature().parameters[0].name.empty())
        return static_cast<void>(test::check_error([&] { kernel(queue, 2, list); }, {"no names", "index"}));
    factor = 3;
    kernel(queue, 2, list);
    CHECK(y.read(queue) == std::vector{3, 6});
    CHECK_ERROR(kernel(queue, 2, cleat::Arguments{list}.set("z", 1)), "scaled_sum", "no parameter \"z\"", "int* y");
    CHECK_ERROR(kernel(queue, 2, cleat::Arguments{list}.set("y", y)), "index 2 (global int* y)",
                "by name and by index");
    CHECK_ERROR(kernel(queue, 2, list.set("x", x.as<float>())), "argument at index 1 (global const int* x): got");
}
