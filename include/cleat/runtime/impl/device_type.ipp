#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/runtime/device_type.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::string to_string(DeviceType type) {
    constexpr const char* names[] = {"cpu", "gpu", "accelerator", "custom"}; // in the order of their bits
    std::string out;
    cl_device_type bit = CL_DEVICE_TYPE_CPU;
    for (const char* name : names) {
        if ((static_cast<cl_device_type>(type) & bit) != 0)
            detail::append(out, {out.empty() ? "" : "|", name});
        bit <<= 1;
    }
    return out;
}

} // namespace cleat::inline CLEAT_ABI
