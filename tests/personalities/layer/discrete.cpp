// A GPU with memory of its own, whose driver moves pageable memory slowly and copies a small write at once.

#include "layer.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace personality {
namespace {

constexpr std::size_t largest_copied_write = 32 << 10;

/// The driver's copy of a small write, which is kept until the write has ended.
struct CopiedWrite {
    cl_event event;
    std::vector<char> bytes;
};

/// Never destroyed, as the program's statics call the driver.
struct HostMemory {
    std::mutex mutex;
    std::map<const char*, std::size_t> pinned; ///< The address and size of each mapping of a host-resident buffer.
    std::list<CopiedWrite> copied_writes;
}& host_memory = *new HostMemory;

bool is_pinned(const char* address) {
    const std::lock_guard lock{host_memory.mutex};
    return std::any_of(host_memory.pinned.begin(), host_memory.pinned.end(), [&](const auto& block) {
        return !std::less{}(address, block.first) && std::less{}(address, block.first + block.second);
    });
}

/// The delay is far longer than a real driver's, so that pinned memory wins a timed trial on a busy machine too.
void delay_if_pageable(const void* host, std::size_t bytes) {
    if (bytes >= 512 << 10 && !is_pinned(static_cast<const char*>(host)))
        std::this_thread::sleep_for(std::chrono::milliseconds{30 + 4 * (bytes >> 20)});
}

void keep_until_done(CopiedWrite write) {
    std::list<CopiedWrite> ended;
    {
        const std::lock_guard lock{host_memory.mutex};
        std::list<CopiedWrite>& all = host_memory.copied_writes;
        all.push_back(std::move(write));
        const auto first_ended = std::partition(
            all.begin(), all.end(), [](const CopiedWrite& one) { return status_of(one.event) > CL_COMPLETE; });
        ended.splice(ended.end(), all, first_ended, all.end());
    }
    for (const CopiedWrite& one : ended)
        real.clReleaseEvent(one.event);
}

void follow_pinned_memory() {
    wrap<&Table::clEnqueueMapBuffer>([](auto next, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        cl_map_flags flags, std::size_t offset, std::size_t bytes, auto... rest) {
        void* const address = next(queue, buffer, blocking, flags, offset, bytes, rest...);
        if (address &&
            (ask<cl_mem_flags>(real.clGetMemObjectInfo, CL_MEM_FLAGS, buffer) & CL_MEM_ALLOC_HOST_PTR) != 0) {
            const std::lock_guard lock{host_memory.mutex};
            host_memory.pinned[static_cast<const char*>(address)] = bytes;
        }
        return address;
    });
    wrap<&Table::clEnqueueUnmapMemObject>(
        [](auto next, cl_command_queue queue, cl_mem buffer, void* address, auto... rest) {
            {
                const std::lock_guard lock{host_memory.mutex};
                host_memory.pinned.erase(static_cast<const char*>(address));
            }
            return next(queue, buffer, address, rest...);
        });
}

/// Each call gives up the processor, so that another thread's command gets between two calls on one core too.
template <auto... entries>
void pause_after() {
    (wrap<entries>([](auto next, auto... arguments) {
         const cl_int code = next(arguments...);
         std::this_thread::sleep_for(std::chrono::microseconds{10});
         return code;
     }),
     ...);
}

} // namespace

void act_as_discrete() {
    wear({.platform = "Discrete platform",
          .platform_version = "OpenCL 3.0",
          .device = "Discrete GPU",
          .vendor = "Discrete",
          .version = "OpenCL 3.0",
          .c_version = "OpenCL C 1.2",
          .units = 4,
          .max_group = 1024,
          .unified_memory = false,
          .fp64 = true,
          .svm = false,
          .out_of_order = true});
    follow_pinned_memory();
    pause_after<&Table::clEnqueueNDRangeKernel, &Table::clEnqueueFillBuffer, &Table::clEnqueueCopyBuffer>();
    wrap<&Table::clEnqueueReadBuffer>([](auto next, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                         std::size_t offset, std::size_t bytes, void* host, auto... rest) {
        delay_if_pageable(host, bytes);
        return next(queue, buffer, blocking, offset, bytes, host, rest...);
    });
    wrap<&Table::clEnqueueWriteBuffer>([](auto next, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                          std::size_t offset, std::size_t bytes, const void* host, cl_uint count,
                                          const cl_event* waits, cl_event* event) {
        delay_if_pageable(host, bytes);
        if (blocking || !host || bytes > largest_copied_write)
            return next(queue, buffer, blocking, offset, bytes, host, count, waits, event);
        // NVIDIA's driver takes the bytes now, whatever the command has yet to wait for.
        const auto* const first = static_cast<const char*>(host);
        CopiedWrite write{nullptr, {first, first + bytes}};
        const cl_int code =
            next(queue, buffer, blocking, offset, bytes, write.bytes.data(), count, waits, &write.event);
        if (write.event && event && real.clRetainEvent(write.event) == CL_SUCCESS)
            *event = write.event;
        if (write.event)
            keep_until_done(std::move(write));
        return code;
    });
}

} // namespace personality
