#include "example.hpp"

#include <cleat/tune.hpp>

TEST_CASE("the example of Workspace") {
    // [Workspace]
    cleat::Workspace workspace; // the best device, a context and a queue
    workspace.load("kernel void negate(global int* x) { x[get_global_id(0)] *= -1; }");
    std::vector x{1, 2, 3};
    workspace.kernel("negate")(workspace.queue(), x.size(), cleat::inout(x));
    CHECK(x == std::vector{-1, -2, -3});
    // [Workspace]
}

EXAMPLE("Array") {
    const cleat::Kernel scale = scale_kernel();
    // [Array]
    cleat::Array x{queue, std::vector{1, 2, 3}};
    x.edit()[0] = 5;
    scale(queue, x.size(), x, 10); // uploads the elements
    scale(queue, x.size(), x, 2);  // copies nothing
    CHECK(x.view()[0] == 100);     // downloads the elements
    // [Array]
}

EXAMPLE("inout") {
    const cleat::Kernel scale = scale_kernel();
    // [inout]
    std::vector x{1, 2, 3};
    scale(queue, x.size(), cleat::inout(x), 10);
    CHECK(x == std::vector{10, 20, 30});
    // [inout]
}

EXAMPLE("Profiler") {
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 gives placeholder times");
    const cleat::Kernel scale = scale_kernel();
    // [Profiler]
    cleat::Queue timed{context, {.profiling = true}};
    cleat::Buffer x{timed, std::vector{1, 2, 3}};
    cleat::Profiler profiler{timed};
    scale(timed, x.size(), x, 2);
    scale(timed, x.size(), x, 2);
    cleat::CommandTotal total = profiler.totals().at(0); // `std::cout << profiler` prints a table
    CHECK(total.name == "scale");
    CHECK(total.count == 2);
    // [Profiler]
}

EXAMPLE("tune") {
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 gives placeholder times");
    // [tune]
    cleat::Source source{R"(
        kernel void set(global int* x) {
            for (int k = 0; k < STEP; ++k)
                x[get_global_id(0) * STEP + k] = 7;
        })"};
    cleat::Buffer<int> x{context, 1024};
    auto work = [&](const cleat::Queue& on, const cleat::Variant& variant) {
        cleat::Kernel{variant.program(), "set"}(on, 1024 / variant["STEP"], x);
    };
    cleat::Variant best = cleat::tune(queue, source, {{"STEP", {1, 4}}}, work);
    work(queue, best);
    CHECK(x.read(queue) == std::vector(1024, 7));
    // [tune]
}

EXAMPLE("preview") {
    // [preview]
    const cleat::Buffer<int> x{queue.context(), 10'000};
    x.fill(queue, 7);
    CHECK(cleat::preview(queue, x) == "[7 7 7 ... 7 7 7]");
    // [preview]
}

EXAMPLE("prefetch") {
    const cleat::Kernel scale = scale_kernel();
    // [prefetch]
    cleat::Array<int> field{queue, 1000, 2};
    scale(queue, field.size(), field, 10);
    field.prefetch(queue.async()); // the host is free until it asks for a view
    int first = field.view()[0];   // 20
    // [prefetch]
    CHECK(first == 20);
}
