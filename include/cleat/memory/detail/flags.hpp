/// \file
/// `Access` and `MemoryOptions` as the driver's flags.
#pragma once

#include <cleat/memory/access.hpp>

namespace cleat::inline CLEAT_ABI::detail {

constexpr bool can_read(Access access) { return access == Access::read_write || access == Access::read_only; }
constexpr bool can_write(Access access) { return access == Access::read_write || access == Access::write_only; }

/// Both tables are in the order of `Access`. For kernels, `none` maps to a combination that the driver refuses.
inline constexpr cl_mem_flags kernel_flags[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY,
                                                CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY};
inline constexpr cl_mem_flags host_flags[] = {0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS};

/// The bits that `MemoryOptions::flags` must not have.
inline constexpr cl_mem_flags own_flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY |
                                          CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS |
                                          CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

constexpr bool means_no_room(cl_int code) {
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY;
}

constexpr cl_mem_flags to_flags(const MemoryOptions& options) {
    return kernel_flags[static_cast<int>(options.access)] | host_flags[static_cast<int>(options.host_access)] |
           (options.host_resident ? CL_MEM_ALLOC_HOST_PTR : cl_mem_flags{0}) | options.flags;
}

constexpr MemoryOptions from_flags(cl_mem_flags flags) {
    MemoryOptions options{.host_resident = (flags & CL_MEM_ALLOC_HOST_PTR) != 0,
                          .flags = flags & ~(own_flags | CL_MEM_ALLOC_HOST_PTR)};
    for (int index = 1; index < 4; ++index) {
        if ((flags & kernel_flags[index]) == kernel_flags[index])
            options.access = static_cast<Access>(index);
        if ((flags & host_flags[index]) != 0)
            options.host_access = static_cast<Access>(index);
    }
    return options;
}

} // namespace cleat::inline CLEAT_ABI::detail
