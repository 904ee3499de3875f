// Exits with 0 if any platform has a device. It calls the C interface, which compiles in a fraction of cleat's time.
#include <cleat/core/config.hpp> // refuses a compiler without C++20

int main() {
    cl_platform_id platforms[64] = {};
    clGetPlatformIDs(64, platforms, nullptr);
    for (cl_platform_id platform : platforms) {
        cl_uint count = 0;
        if (platform && clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS && count != 0)
            return 0;
    }
    return 1;
}
