#pragma once

#include <CL/cl.h>

#include <span>
#include <string_view>

namespace fake {

/// A query that a description can name.
struct Query {
    std::string_view name;
    cl_uint code;
    std::string_view type;
    std::string_view fallback{}; ///< JSON; without it the query fails unless described
};

std::span<const Query> platform_queries();
std::span<const Query> device_queries();

} // namespace fake
