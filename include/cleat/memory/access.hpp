/// \file
/// Who may read and write memory.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// What may be done with a buffer or an image.
enum class Access { read_write, read_only, write_only, none };

/// Options for creating a buffer or an image.
struct MemoryOptions {
    Access access = Access::read_write;      ///< What kernels may do. It cannot be `none`.
    Access host_access = Access::read_write; ///< What the host may do by reading, writing and mapping.
    bool host_resident = false;              ///< Allocates memory that the host reaches directly, so maps are fast.
    /// Extra flags for the driver, such as a vendor's. If any is set, cleat leaves the size limit to the driver. Flags
    /// for access or for a host pointer are refused.
    cl_mem_flags flags = 0;
};

/// An extra property for a new buffer, such as a vendor's.
struct MemoryProperty {
    cl_ulong name = 0;  ///< A `CL_MEM_...` constant.
    cl_ulong value = 0; ///< The property's value.
};

} // namespace cleat::inline CLEAT_ABI
