/// \file
/// Who may read and write memory.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// What may be done with a buffer or an image.
enum class Access { read_write, read_only, write_only, none };

/// How a buffer or an image is made.
struct MemoryOptions {
    Access access = Access::read_write;      ///< What kernels may do. It cannot be `none`.
    Access host_access = Access::read_write; ///< What the host may do by reading, writing and mapping.
    bool host_resident = false;              ///< Lives in memory that the host reaches directly: fast to map.
    /// More bits for the driver, such as a vendor's. With any, it is the driver that decides what is too large.
    /// Those for access and for a host pointer are refused.
    cl_mem_flags flags = 0;
};

} // namespace cleat::inline CLEAT_ABI
