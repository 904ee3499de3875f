#include "workspace/support.hpp"

#include <dlfcn.h>
#include <thread>

namespace {

std::atomic<int> buffer_writes{0};
std::atomic<int> buffer_reads{0};

// PoCL reads this when it starts, and then presents the processor twice.
const int two_pocl_devices = setenv("POCL_DEVICES", "pthread pthread", 0);

} // namespace

// These functions stand before the loader's, count, and pass the call on.

extern "C" cl_int CL_API_CALL clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                                   size_t offset, size_t size, const void* host, cl_uint count,
                                                   const cl_event* waits, cl_event* event) {
    static const auto next = reinterpret_cast<decltype(&clEnqueueWriteBuffer)>(dlsym(RTLD_NEXT, __func__));
    ++buffer_writes;
    return next(queue, buffer, blocking, offset, size, host, count, waits, event);
}

// On NVIDIA's driver, a small write that does not block takes this form.
extern "C" cl_int CL_API_CALL clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                                       const size_t* origin, const size_t* host_origin,
                                                       const size_t* region, size_t row, size_t slice, size_t host_row,
                                                       size_t host_slice, const void* host, cl_uint count,
                                                       const cl_event* waits, cl_event* event) {
    static const auto next = reinterpret_cast<decltype(&clEnqueueWriteBufferRect)>(dlsym(RTLD_NEXT, __func__));
    ++buffer_writes;
    return next(queue, buffer, blocking, origin, host_origin, region, row, slice, host_row, host_slice, host, count,
                waits, event);
}

extern "C" cl_int CL_API_CALL clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                                  size_t offset, size_t size, void* host, cl_uint count,
                                                  const cl_event* waits, cl_event* event) {
    static const auto next = reinterpret_cast<decltype(&clEnqueueReadBuffer)>(dlsym(RTLD_NEXT, __func__));
    // CLEAT_CHECK fetches its findings into words that are all ones.
    const cl_ulong ones = CL_ULONG_MAX;
    const bool is_findings =
        std::getenv("CLEAT_CHECK") && (size == 8 || size == 16) && std::memcmp(host, &ones, sizeof ones) == 0;
    buffer_reads += is_findings ? 0 : 1;
    return next(queue, buffer, blocking, offset, size, host, count, waits, event);
}

test::Traffic::Traffic() : uploads_{buffer_writes}, downloads_{buffer_reads} {}
int test::Traffic::uploads() const { return buffer_writes - uploads_; }
int test::Traffic::downloads() const { return buffer_reads - downloads_; }

void test::Gate::open_late() {
    std::this_thread::sleep_for(std::chrono::milliseconds{30});
    open();
}

cleat::Kernel test::kernel(std::string_view name) {
    static const cleat::Program program{context(), kernel_source};
    return {program, name};
}

const cleat::Workspace& test::two_devices() {
    static const cleat::Workspace shared = [] {
        std::vector<cleat::Device> all = cleat::devices(device().platform());
        const bool enough = all.size() >= 2;
        all.resize(2, all.front());
        cleat::Workspace workspace{cleat::Context{all}};
        if (enough)
            workspace.load(kernel_source);
        else
            workspace.reset();
        return workspace;
    }();
    return shared;
}
