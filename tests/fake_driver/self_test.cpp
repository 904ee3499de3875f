// The fake driver keeps its promises, seen through the C interface and the real loader.

#include "fake_driver/fake_driver.hpp"
#include "support/catch.hpp"

#include <cleat/core/config.hpp>

#include <array>

namespace {

struct RawSetup {
    cl_device_id device = nullptr;
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;

    explicit RawSetup(std::string_view description = "{}") {
        fake::load_device(description);
        cl_platform_id platform = nullptr;
        REQUIRE(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
        REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS);
        context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
        queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
        REQUIRE(queue != nullptr);
    }

    cl_mem buffer(cl_int* code = nullptr) const { return clCreateBuffer(context, 0, 16, nullptr, code); }

    cl_program program(const char* source) const {
        return clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    }
};

cl_int status_of(cl_event event) {
    cl_int status = 0;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
}

} // namespace

TEST_CASE("one process sees each description's platforms in turn") {
    cl_uint number = 0;
    fake::load(R"({"platforms": [{}, {"devices": [{}]}, {}]})");
    CHECK(clGetPlatformIDs(0, nullptr, &number) == CL_SUCCESS);
    CHECK(number == 3);
    fake::load(R"({"platforms": []})");
    CHECK(clGetPlatformIDs(0, nullptr, &number) == -1001);
    CHECK_THROWS(fake::load_device(R"({"CL_DEVICE_NAEM": "typo"})"));
    CHECK_THROWS(fake::calls("clTypo"));
}

TEST_CASE("calls fail by name and by number, and are counted") {
    const RawSetup cl;
    cl_int code = CL_SUCCESS;
    fake::fail("clCreateBuffer", CL_OUT_OF_RESOURCES, 1, 1);
    CHECK(cl.buffer() != nullptr);
    CHECK(cl.buffer(&code) == nullptr);
    CHECK(code == CL_OUT_OF_RESOURCES);
    CHECK(cl.buffer(&code) != nullptr);
    CHECK(code == CL_SUCCESS);
    CHECK(fake::calls("clCreateBuffer") == 3);

    fake::fail_nth(2, CL_OUT_OF_HOST_MEMORY);
    CHECK(clFlush(cl.queue) == CL_SUCCESS);
    CHECK(clFinish(cl.queue) == CL_OUT_OF_HOST_MEMORY);
    CHECK(fake::last_failed() == "clFinish");
}

TEST_CASE("leaks, double releases and late uses are recorded") {
    const RawSetup cl;
    fake::reuse_context_addresses();
    cl_mem buffer = cl.buffer();
    clReleaseCommandQueue(cl.queue);
    clReleaseContext(cl.context);
    CHECK(fake::leaks() == "1 context, 1 memory");
    clReleaseMemObject(buffer);
    CHECK(fake::leaks().empty());
    CHECK(fake::faults().empty());
    CHECK(clReleaseMemObject(buffer) == CL_INVALID_MEM_OBJECT);
    CHECK(clFinish(cl.queue) == CL_INVALID_COMMAND_QUEUE);
    CHECK(fake::faults().size() == 2);
    CHECK(clCreateContext(nullptr, 1, &cl.device, nullptr, nullptr, nullptr) == cl.context);
}

TEST_CASE("a command waits for a user event, and can fail on the device") {
    const RawSetup cl;
    cl_mem buffer = cl.buffer();
    const std::array<int, 4> sent{1, 2, 3, 4};
    std::array<int, 4> received{};
    cl_event gate = clCreateUserEvent(cl.context, nullptr);
    cl_event read = nullptr;
    clEnqueueWriteBuffer(cl.queue, buffer, CL_FALSE, 0, 16, sent.data(), 1, &gate, nullptr);
    clEnqueueReadBuffer(cl.queue, buffer, CL_FALSE, 0, 16, received.data(), 0, nullptr, &read);
    cl_int told = CL_QUEUED;
    const auto tell = [](cl_event, cl_int status, void* out) { *static_cast<cl_int*>(out) = status; };
    clSetEventCallback(read, CL_COMPLETE, tell, &told);
    CHECK(status_of(read) > CL_COMPLETE);
    clSetUserEventStatus(gate, CL_COMPLETE);
    CHECK(received == sent);
    CHECK(told == CL_COMPLETE);
    clReleaseEvent(read);
    clReleaseEvent(gate);

    fake::fail_on_device("clEnqueueReadBuffer", CL_OUT_OF_RESOURCES);
    CHECK(clEnqueueReadBuffer(cl.queue, buffer, CL_FALSE, 0, 16, received.data(), 0, nullptr, &read) == CL_SUCCESS);
    CHECK(status_of(read) == CL_OUT_OF_RESOURCES);
    CHECK(clWaitForEvents(1, &read) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    clReleaseEvent(read);
    clReleaseMemObject(buffer);
}

TEST_CASE("kernels have the signatures of their source, and launches are logged") {
    const RawSetup cl;
    cl_program program = cl.program(R"(// kernel void hidden() {}
        __kernel __attribute__((reqd_work_group_size(8, 1, 1))) void add(__global const unsigned int* x, float a) {})");
    REQUIRE(clBuildProgram(program, 0, nullptr, "-cl-kernel-arg-info", nullptr, nullptr) == CL_SUCCESS);
    CHECK(clCreateKernel(program, "hidden", nullptr) == nullptr);
    cl_kernel kernel = clCreateKernel(program, "add", nullptr);
    std::array<char, 32> type{};
    clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, type.size(), type.data(), nullptr);
    CHECK(std::string{type.data()} == "uint*");

    const std::size_t items = 64;
    const float a = 2;
    CHECK(clEnqueueNDRangeKernel(cl.queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr) ==
          CL_INVALID_KERNEL_ARGS);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), nullptr);
    fake::start_log();
    clSetKernelArg(kernel, 1, sizeof a, &a);
    clEnqueueNDRangeKernel(cl.queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
    CHECK(fake::call_log() == std::vector<std::string>{"clSetKernelArg", "clEnqueueNDRangeKernel"});
    CHECK(fake::launches().at(0).global[0] == items);
}

TEST_CASE("a lazy compiler fails only when a kernel is made") {
    const RawSetup cl{R"({"compiles_lazily": true})"};
    cl_program program = cl.program("#error broken\nkernel void k() {}");
    CHECK(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
    CHECK(clCreateKernel(program, "k", nullptr) == nullptr);
}

TEST_CASE("an image with padded rows keeps its pixels") {
    const RawSetup cl{R"({"row_alignment": 64})"};
    const cl_image_format format{CL_R, CL_UNSIGNED_INT8};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = 3;
    shape.image_height = 2;
    std::array<cl_uchar, 6> pixels{1, 2, 3, 4, 5, 6};
    cl_mem image = clCreateImage(cl.context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels.data(), nullptr);
    const std::array<std::size_t, 3> origin{}, whole{3, 2, 1}, column{1, 2, 1};
    const std::array<cl_uint, 4> nine{9};
    clEnqueueFillImage(cl.queue, image, nine.data(), origin.data(), column.data(), 0, nullptr, nullptr);
    clEnqueueReadImage(cl.queue, image, CL_TRUE, origin.data(), whole.data(), 0, 0, pixels.data(), 0, nullptr, nullptr);
    CHECK(pixels == std::array<cl_uchar, 6>{9, 2, 3, 9, 5, 6});
}
