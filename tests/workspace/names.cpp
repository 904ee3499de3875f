// The names of buffers and arrays.
#include "workspace/support.hpp"

#include <cleat/tune/profiler.hpp>

#include <set>
#include <sstream>
#include <thread>

TEST_CASE("a name belongs to a buffer's copies and parts, and appears in messages") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer<float> x{queue, std::vector<float>(4)};
    CHECK(x.name().empty());
    x.set_name("density");
    CHECK(x.as<int>().name() == "density");
    CHECK((std::ostringstream{} << x).str() == "Buffer \"density\" of 16 bytes");
    const cleat::Buffer<float> part = x.slice(0, 2).sub_buffer();
    CHECK(part.name() == "density");
    part.set_name("halo");
    CHECK((part.name() == "halo" && x.name() == "density" && x.clone(queue).name().empty()));
    CHECK_ERROR(x.write(queue, std::vector<float>(5)), "cannot write a buffer \"density\": it has 4");
    CHECK_ERROR(x.fill(cleat::Queue{test::device()}, 0), "\"density\"", "context");
    CHECK_ERROR(cleat::Buffer<int>{}.set_name("none"), "empty");

    const cleat::Pool pool{queue};
    pool.allocate<int>(8).set_name("temporary");
    CHECK(pool.allocate<int>(8).name().empty());

    NEEDS_SIGNATURES();
    const cleat::Kernel add = test::kernel("add");
    CHECK_ERROR(add(queue, 4, 1, x), "(global int* v), buffer \"density\": got Buffer<float>");
    CHECK_ERROR(add(queue, 2, cleat::Arguments{}.add(1).add(x.slice(0, 2))), "\"density\"");
    const cleat::Array<int> array{queue, 4};
    array.set_name("counts");
    const auto edit = array.edit();
    CHECK_ERROR(add(queue, 4, 1, array), "\"counts\"", "edit()");
    CHECK_ERROR(edit[4], "\"counts\"");
}

TEST_CASE("CLEAT_CHECK names the buffer that a kernel overruns") {
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind reports the overrun itself");
    const test::ScopedVariable checked{"CLEAT_CHECK", "1"};
    const cleat::Queue queue{test::device()};
    const cleat::Kernel set{
        cleat::Program{queue.context(), "kernel void set(global int* v) { v[get_global_id(0)] = 1; }"}, "set"};
    const cleat::Buffer<std::byte> arena{queue.context(), 4096};
    arena.set_name("arena");
    CHECK_ERROR(set(queue, 3, arena.slice(0, 8)), "buffer \"arena\"", "wrote");
}

TEST_CASE("a Profiler has a row for each named buffer's transfers, while another thread renames a buffer") {
    NEEDS_THREADS();
    SKIP_UNLESS(!test::early_rusticl(), "the driver does not time commands");
    const cleat::Queue queue{test::context(), {.profiling = true}};
    const cleat::Buffer<int> from{test::context(), 4}, to{test::context(), 4};
    from.set_name("old");
    to.set_name("new");
    const cleat::Profiler profiler{queue};
    std::thread renaming{[&] {
        for (int round = 0; round < 1000; ++round)
            to.set_name("new");
    }};
    from.write(queue, test::Ints(4));
    from.copy_to(queue, to);
    renaming.join();
    to.set_name("");
    to.fill(queue, 0);
    std::set<std::string> rows;
    for (const cleat::CommandTotal& total : profiler.totals())
        rows.insert(total.name);
    CHECK(rows == std::set<std::string>{"write a buffer \"old\"", "copy a buffer \"old\" to \"new\"", "fill a buffer"});
}
