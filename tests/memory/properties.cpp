#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>

namespace {

std::vector<cl_ulong> properties_seen;

/// No runtime here knows any property of a plain buffer, so this stands for one that does.
cl_mem CL_API_CALL create_with_any_properties(cl_context context, const cl_ulong* list, cl_mem_flags flags,
                                              std::size_t bytes, void* host, cl_int* code) {
    properties_seen.assign(list, list + 5);
    return clCreateBuffer(context, flags, std::min<std::size_t>(bytes, 64), host, code);
}

} // namespace

TEST_CASE("a buffer's properties reach the driver, which then decides on the size") {
    const cleat::Context context = test::context();
    CHECK(cleat::Buffer<int>{context, 3, {}, {}}.size() == 3);
    SKIP_UNLESS((context.platform().version() >= cleat::Version{3, 0}), "properties need OpenCL 3.0");
    CHECK_ERROR((cleat::Buffer<int>{context, 3, {}, {{0, 1}}}), "name of a property");
    if (test::runs_on("Portable"))
        CHECK_ERROR((cleat::Buffer<int>{context, 3, {}, {{0x7777, 1}}}), "these properties", "CL_INVALID_PROPERTY");

    const auto over_the_limit = static_cast<std::size_t>(test::device().max_allocation() + 1);
    const test::ScopedVariable unchecked{"CLEAT_CHECK", "0"}; // the check would fill all of that size
    const cleat::MemoryProperty two[] = {{5, 6}, {7, 0}};
    static_cast<void>(cleat::detail::create_buffer_with(cleat::Context{test::device()}, over_the_limit, 1, {}, two, 2,
                                                        create_with_any_properties));
    CHECK(properties_seen == std::vector<cl_ulong>{5, 6, 7, 0, 0});
}
