// A frame of 32 MiB that a kernel updates and Vulkan then reads: shared through cleat, shared through the C calls, and
// copied through the host. The argument is the number of frames for which the host waits at once.
#include "../examples/vulkan_particles/memory.hpp"

#include <cleat/cleat.hpp>
#include <cleat/external.hpp>

#include <CL/cl_ext.h>
#include <benchmark/benchmark.h>

#include <iostream>

namespace {

using cleat::float4;
using cleat::external::OpaqueFd;
using vulkan::Place;

constexpr std::size_t bytes = 32 << 20, count = bytes / sizeof(float4);

struct Common {
    vulkan::Gpu& gpu;
    cleat::Queue queue;
    cleat::Program program{queue.context(), "kernel void advance(global float4* p) { p[get_global_id(0)] += 1; }"};
    vulkan::Buffer<float4> target{gpu, count, Place::device};

    /// Vulkan's part of a frame is a copy, which reads every byte as drawing would.
    void read(VkCommandBuffer commands, VkBuffer vertices) const {
        const VkBufferCopy all{0, 0, bytes};
        vkCmdCopyBuffer(commands, vertices, target.handle, 1, &all);
        vulkan::barrier(commands);
    }
};

/// Vulkan's side of a shared frame. `drawn` is signalled at first.
struct Exported {
    const Common& common;
    vulkan::Gpu& gpu = common.gpu;
    vulkan::Buffer<float4> vertices{gpu, count, Place::exported};
    vulkan::Semaphore drawn = gpu.export_semaphore(), moved = gpu.export_semaphore();
    VkCommandBuffer draw = gpu.record([this](VkCommandBuffer commands) {
        vulkan::pass(commands, vertices.handle, VK_QUEUE_FAMILY_EXTERNAL, gpu.family);
        common.read(commands, vertices.handle);
        vulkan::pass(commands, vertices.handle, gpu.family, VK_QUEUE_FAMILY_EXTERNAL);
    });

    explicit Exported(const Common& with) : common{with} { gpu.submit(draw, {}, drawn); }
    void submit() const { gpu.submit(draw, moved, drawn); }
};

struct WithCleat {
    Exported exported;
    const cleat::Queue& queue = exported.common.queue;
    cleat::Kernel advance{exported.common.program, "advance"};
    cleat::external::Buffer<float4> points{queue.context(), OpaqueFd{exported.vertices.memory.fd}, count};
    cleat::external::Semaphore drawn{queue.context(), OpaqueFd{exported.drawn.fd}};
    cleat::external::Semaphore moved{queue.context(), OpaqueFd{exported.moved.fd}};

    void frame() const {
        drawn.wait(queue);
        {
            const cleat::external::Scope scope{queue, points};
            advance(queue, count, points);
        }
        moved.signal(queue);
        exported.submit();
    }
};

void ok(cl_int code) {
    if (code != CL_SUCCESS)
        throw cleat::Error{code, "a C call failed"};
}

#define LOOK_UP(function)                                                                                              \
    reinterpret_cast<decltype(&function)>(clGetExtensionFunctionAddressForPlatform(platform, #function))

struct WithC {
    Exported exported;
    cl_command_queue queue = exported.common.queue.native();
    cl_context context = exported.common.queue.context().native();
    cl_platform_id platform = exported.common.queue.device().platform().native();
    cl_ulong device = reinterpret_cast<std::uintptr_t>(exported.common.queue.device().native());
    decltype(&clEnqueueWaitSemaphoresKHR) wait = LOOK_UP(clEnqueueWaitSemaphoresKHR),
                                          signal = LOOK_UP(clEnqueueSignalSemaphoresKHR);
    decltype(&clEnqueueAcquireExternalMemObjectsKHR) acquire = LOOK_UP(clEnqueueAcquireExternalMemObjectsKHR),
                                                     release = LOOK_UP(clEnqueueReleaseExternalMemObjectsKHR);
    cleat::Kernel owner{exported.common.program, "advance"};
    cl_kernel advance = owner.native();
    cl_mem points = import_memory(exported.vertices.memory.fd);
    cl_semaphore_khr drawn = import_semaphore(exported.drawn.fd), moved = import_semaphore(exported.moved.fd);

    ~WithC() {
        clFinish(queue);
        clReleaseMemObject(points);
        for (cl_semaphore_khr semaphore : {drawn, moved})
            LOOK_UP(clReleaseSemaphoreKHR)(semaphore);
    }

    [[nodiscard]] cl_mem import_memory(int fd) const {
        constexpr cl_ulong device_list = 0x2051; // older headers lack the final names of the two lists
        const cl_ulong properties[] = {
            CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, static_cast<cl_ulong>(dup(fd)), device_list, device, 0, 0};
        cl_int code = CL_SUCCESS;
        cl_mem memory = clCreateBufferWithProperties(context, properties, CL_MEM_READ_WRITE, bytes, nullptr, &code);
        ok(code);
        return memory;
    }

    [[nodiscard]] cl_semaphore_khr import_semaphore(int fd) const {
        constexpr cl_ulong device_list = 0x2053;
        const cl_ulong properties[] = {CL_SEMAPHORE_TYPE_KHR,
                                       CL_SEMAPHORE_TYPE_BINARY_KHR,
                                       CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
                                       static_cast<cl_ulong>(dup(fd)),
                                       device_list,
                                       device,
                                       0,
                                       0};
        cl_int code = CL_SUCCESS;
        cl_semaphore_khr semaphore = LOOK_UP(clCreateSemaphoreWithPropertiesKHR)(context, properties, &code);
        ok(code);
        return semaphore;
    }

    void frame() const {
        ok(wait(queue, 1, &drawn, nullptr, 0, nullptr, nullptr));
        ok(acquire(queue, 1, &points, 0, nullptr, nullptr));
        ok(clSetKernelArg(advance, 0, sizeof(cl_mem), &points));
        ok(clEnqueueNDRangeKernel(queue, advance, 1, nullptr, &count, nullptr, 0, nullptr, nullptr));
        ok(release(queue, 1, &points, 0, nullptr, nullptr));
        ok(signal(queue, 1, &moved, nullptr, 0, nullptr, nullptr));
        ok(clFlush(queue));
        exported.submit();
    }
};

/// The data is read straight into memory that Vulkan has mapped.
struct ThroughHost {
    const Common& common;
    cleat::Kernel advance{common.program, "advance"};
    cleat::Buffer<float4> points{common.queue.context(), count};
    vulkan::Buffer<float4> vertices{common.gpu, count, Place::host};
    VkCommandBuffer draw =
        common.gpu.record([this](VkCommandBuffer commands) { common.read(commands, vertices.handle); });

    void frame() const {
        advance(common.queue, count, points);
        common.queue.flush();
        common.gpu.finish();
        points.read(common.queue, vertices.host);
        common.gpu.submit(draw);
    }
};

template <class Way>
void add(const char* name, const vulkan::Gpu& gpu, const Way& way) {
    const auto run = [&](benchmark::State& state) {
        const auto frames = [&] {
            for (int frame = 0; frame < state.range(0); ++frame)
                way.frame();
            gpu.finish();
        };
        frames();
        while (state.KeepRunningBatch(state.range(0)))
            frames();
    };
    benchmark::RegisterBenchmark(name, run)->UseRealTime()->Arg(1)->Arg(16);
}

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    vulkan::Gpu gpu;
    const auto imports = [](const cleat::Device& device) {
        return cleat::external::supports<OpaqueFd>(device) && cleat::external::supports_semaphores<OpaqueFd>(device);
    };
    const std::vector<cleat::RankedDevice> same = cleat::rank_devices({.predicate = imports, .uuid = gpu.uuid});
    if (!gpu || !gpu.exports || same.empty()) {
        std::cerr << "skipped: no device shares memory and semaphores between Vulkan and OpenCL\n";
        return 0;
    }
    const Common common{gpu, cleat::Queue{same[0].device}};
    const WithCleat with_cleat{Exported{common}};
    const WithC with_c{Exported{common}};
    const ThroughHost through_host{common};
    add("shared_frame/cleat", gpu, with_cleat);
    add("shared_frame/c", gpu, with_c);
    add("shared_frame/through_host", gpu, through_host);
    benchmark::AddCustomContext("device", gpu.name + ", driver " + same[0].device.driver_version());
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
