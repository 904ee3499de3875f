// The saxpy example, written with opencl.hpp, to compare compile times.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <cstdio>
#include <vector>

int main() try {
    constexpr std::size_t n = 1'000'000;
    std::vector<float> host_x(n);
    const std::vector<float> host_y(n, 1.0F);
    for (std::size_t i = 0; i < n; ++i)
        host_x[i] = static_cast<float>(i);

    const cl::Device device = cl::Device::getDefault();
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program{context, R"(
        kernel void saxpy(float a, global const float* x, global float* y) {
            size_t i = get_global_id(0);
            y[i] += a * x[i];
        })",
                              true};
    cl::KernelFunctor<float, cl::Buffer, cl::Buffer> saxpy{program, "saxpy"};

    const cl::Buffer x{queue, host_x.begin(), host_x.end(), true};
    const cl::Buffer y{queue, host_y.begin(), host_y.end(), false};
    saxpy(cl::EnqueueArgs{queue, cl::NDRange{n}}, 2.0F, x, y);
    std::vector<float> result(n);
    cl::copy(queue, y, result.begin(), result.end());

    std::size_t wrong = 0;
    for (std::size_t i = 0; i < n; ++i)
        wrong += result[i] != 2.0F * host_x[i] + host_y[i] ? 1U : 0U;
    std::printf("saxpy of %zu elements on %s: %zu wrong\n", n, device.getInfo<CL_DEVICE_NAME>().c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "saxpy: %s\n", error.what());
    return 1;
}
