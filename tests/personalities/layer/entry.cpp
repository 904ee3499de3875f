// What the loader sees.

#include "layer.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

extern "C" {

[[gnu::visibility("default")]] cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, std::size_t capacity, void* out,
                                                                 std::size_t* size) {
    return query == CL_LAYER_API_VERSION
               ? personality::Reply{capacity, out, size}.value(cl_layer_api_version{CL_LAYER_API_VERSION_100})
               : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch* target,
                                                              cl_uint* own_entries, const cl_icd_dispatch** own) {
    using namespace personality;
    const std::map<std::string_view, void (*)()> all{{"amd", act_as_amd},
                                                     {"apple", act_as_apple},
                                                     {"clvk", act_as_clvk},
                                                     {"discrete", act_as_discrete},
                                                     {"embedded", act_as_embedded},
                                                     {"intel", act_as_intel},
                                                     {"openclon12", act_as_openclon12},
                                                     {"small", act_as_small},
                                                     {"uninformed", act_as_uninformed}};
    const char* const name = std::getenv("CLEAT_PERSONALITY");
    const auto chosen = all.find(name ? name : "");
    if (chosen == all.end())
        return CL_INVALID_VALUE;
    *own_entries = std::min<cl_uint>(entries, sizeof(Table) / sizeof(void*));
    std::memcpy(&real, target, *own_entries * sizeof(void*));
    shown = real;
    hide_pocl();
    chosen->second();
    *own = &shown;
    return CL_SUCCESS;
}
}
