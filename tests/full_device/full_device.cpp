// Running out of a device's memory, on a real GPU or under the personality "small".
#include "full_device/full_device.hpp"

#include <cleat/algorithm/generate.hpp>
#include <cleat/algorithm/partition.hpp>

namespace {

using Uints = cleat::Buffer<unsigned>;

/// Far more than a driver keeps in reserve, and large enough to be staged.
std::size_t block_bytes() { return test::has_own_memory() ? 256 << 20 : 8 << 20; }
std::size_t block_size() { return block_bytes() / sizeof(unsigned); }

} // namespace

TEST_CASE("the driver reports a full device from the call that needs the memory, and its queue goes on",
          "[unchecked]") {
    NEEDS_FILLABLE_DEVICE();
    test::FullDevice full;
    FILL(full, block_bytes());
    cl_int created = CL_SUCCESS;
    cl_mem raw = clCreateBuffer(full.context.native(), CL_MEM_READ_WRITE, block_bytes(), nullptr, &created);
    const Uints owner = Uints::adopt(raw);
    SKIP_UNLESS(raw, "the driver allocates a buffer when it is created");
    cl_command_queue queue = full.queue.native();
    const std::size_t one = 1;
    full.number.set_arguments(owner);
    CHECK(clEnqueueNDRangeKernel(queue, full.number.native(), 1, nullptr, &one, nullptr, 0, nullptr, nullptr) ==
          CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CHECK(clFinish(queue) == CL_SUCCESS);
    CHECK(clEnqueueFillBuffer(queue, raw, &one, 1, 0, 1, 0, nullptr, nullptr) == CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CHECK(clFinish(queue) == CL_SUCCESS);
    CHECK(clEnqueueWriteBuffer(queue, raw, CL_TRUE, 0, sizeof one, &one, 0, nullptr, nullptr) ==
          CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CHECK(clFinish(queue) == CL_SUCCESS);
    CHECK(clEnqueueMigrateMemObjects(queue, 1, &raw, 0, 0, nullptr, nullptr) == CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CHECK(clFinish(queue) == CL_SUCCESS);
    full.ballast.clear();
    CHECK(clFinish(queue) == CL_SUCCESS);
    CHECK(clEnqueueFillBuffer(queue, raw, &one, 1, 0, 1, 0, nullptr, nullptr) == CL_SUCCESS);
    CHECK(clFinish(queue) == CL_SUCCESS);
}

TEST_CASE("the error for a full device says what was wanted and what is held, and the buffer stays usable") {
    NEEDS_FILLABLE_DEVICE();
    test::FullDevice full;
    FILL(full, block_bytes());
    const std::string wanted = std::to_string(block_bytes()) + " bytes were wanted";
    const std::string largest = "the largest: \"ballast ";
    Uints fresh;
    const auto create = [&] {
        fresh = fresh ? fresh : Uints{full.context, block_size()};
        fresh.set_name("density");
    };
    CHECK_ERROR((create(), full.number(full.queue, 8, fresh)), wanted, largest);
    CHECK_ERROR((create(), fresh.fill(full.queue, 1)), wanted,
                "holds " + std::to_string(full.context.allocated_bytes()) + " bytes");
    full.context.on_out_of_memory([&](std::size_t bytes) { return full.requests.push_back(bytes), false; });
    CHECK_ERROR((create(), full.number(full.queue, 8, fresh)), wanted, largest);
    CHECK(full.requests == std::vector{block_bytes()});
    full.ballast.clear();
    create();
    full.number(full.queue, 8, fresh);
    CHECK(fresh.read_at(full.queue, 7) == 7);
}

TEST_CASE("each kind of first use is tried again once the handler has made room") {
    NEEDS_FILLABLE_DEVICE();
    test::FullDevice full;
    const cleat::Queue& queue = full.queue;
    const std::vector<unsigned> numbers = test::iota<unsigned>(2 << 20);
    const Uints source{queue, test::iota<unsigned>(1009)};
    const cleat::Pool pool{queue};
    const auto fresh = [&] { return Uints{full.context, block_size()}; };
    const auto after = [&](auto command) {
        const Uints buffer = fresh();
        command(buffer);
        return buffer.read_at(queue, 1008);
    };
    const std::vector<std::pair<std::string, std::function<unsigned()>>> uses{
        {"launch", [&] { return after([&](auto& x) { full.number(queue, 1009, x); }); }},
        {"async launch", [&] { return after([&](auto& x) { full.number(queue.async(), 1009, x).wait(); }); }},
        {"each, on a slice",
         [&] { return after([&](auto& x) { full.number(queue, cleat::each(1009), x.slice(0, 1009)); }); }},
        {"async launch, on a slice",
         [&] { return after([&](auto& x) { full.number(queue.async(), 1009, x.slice(0, 1009)).wait(); }); }},
        {"launch, on a sub-buffer",
         [&] { return after([&](auto& x) { full.number(queue, 1009, x.slice(0, 1009).sub_buffer()); }); }},
        {"fill of a sub-buffer",
         [&] { return after([&](auto& x) { x.slice(0, 1009).sub_buffer().fill(queue, 1008); }); }},
        {"tuned", [&] { return after([&](auto& x) { full.number(queue, cleat::tuned(4096), x); }); }},
        {"fill", [&] { return after([&](auto& x) { x.fill(queue, 1008); }); }},
        {"copy", [&] { return after([&](auto& x) { source.copy_to(queue, x.slice(0, 1009)); }); }},
        {"small write", [&] { return after([&](auto& x) { x.write_at(queue, 1008, 1008); }); }},
        {"large write", [&] { return after([&](auto& x) { x.slice(0, numbers.size()).write(queue, numbers); }); }},
        {"large async write",
         [&] {
             return after(
                 [&](auto& x) { x.slice(0, numbers.size()).write(queue.async(), cleat::borrow(numbers)).wait(); });
         }},
        {"pool",
         [&] {
             const Uints pooled = pool.allocate<unsigned>(block_size());
             full.number(queue, 1009, pooled);
             return pooled.read_at(queue, 1008);
         }},
        {"filled Array",
         [&] {
             const cleat::Array<unsigned> array{queue, block_size()};
             full.count_up(queue, 1009, array);
             return array.view(1008, 1)[0];
         }},
        {"uploaded Array", [&] {
             const cleat::Array array{queue, std::vector<unsigned>(block_size())};
             full.count_up(queue.async(), 1009, array);
             return array.view(1008, 1)[0];
         }}};
    for (const auto& [name, use] : uses) {
        INFO(name);
        full.context.on_out_of_memory(nullptr);
        CHECK_NOTHROW(queue.finish()); // so that a case which has failed leaves no error to the next case
        FILL(full, block_bytes());
        full.requests.clear();
        full.evict_on_request();
        CHECK(use() == 1008);
        CHECK((full.requests.empty() ? 0 : full.requests.front()) == block_bytes());
    }
}

TEST_CASE("idle blocks are freed before the handler is asked, and a queue behind a user event is not waited for") {
    NEEDS_FILLABLE_DEVICE();
    test::FullDevice full;
    const cleat::Queue other{full.context}, held{full.context};
    const cleat::Pool pool{other, {.max_held_bytes = 2 * block_bytes()}};
    Uints pooled = pool.allocate<unsigned>(2 * block_size());
    FILL(full, block_bytes());
    pooled.reset();
    other.finish();
    const cleat::UserEvent gate{full.context};
    const cleat::Event late = held.marker(gate);
    full.evict_on_request();
    const Uints fresh{full.context, block_size()};
    full.number(full.queue, 8, fresh);
    CHECK(fresh.read_at(full.queue, 7) == 7);
    CHECK(pool.held_bytes() == 0);
    CHECK(full.requests.empty());
    gate.complete();
    late.wait();
}

TEST_CASE("an algorithm makes room for its output and its scratch memory, which is freed in turn") {
    NEEDS_FILLABLE_DEVICE();
    const std::size_t size = test::has_own_memory() ? block_size() : 1 << 16, bytes = size * sizeof(unsigned);
    test::FullDevice full;
    const auto refill = [&] {
        full.context.on_out_of_memory(nullptr);
        const bool is_full = full.fill(bytes);
        full.requests.clear();
        full.evict_on_request();
        return is_full;
    };
    SKIP_UNLESS(refill(), "the driver moves memory to the host when the device is full");
    const Uints data{full.context, size};
    cleat::iota(full.queue.async(), data, 0U).wait();
    CHECK_FALSE(full.requests.empty());

    REQUIRE(refill());
    CHECK(cleat::partition(full.queue, data, "x % 2 == 1") == size / 2);
    REQUIRE_FALSE(full.requests.empty());
    CHECK(full.requests.front() == bytes);
    CHECK(data.slice(size / 2 - 1, 2).read(full.queue) == std::vector{static_cast<unsigned>(size - 1), 0U});

    const std::size_t with_scratch = full.context.allocated_bytes();
    const std::size_t kept = full.ballast.size();
    REQUIRE(refill());
    full.ballast.resize(kept);
    CHECK(full.context.allocated_bytes() <= with_scratch - bytes);
}
