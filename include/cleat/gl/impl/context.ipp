#pragma once

#include <cleat/gl/context.hpp>
#include <cleat/gl/detail/object_state.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Whether the device can share with the OpenGL context, as far as that is known before trying.
CLEAT_SETUP inline bool can_share_with(const Device& device, const GlContext& gl) {
    if (gl.is_cgl())
        return device.has_extension("cl_APPLE_gl_sharing");
    if (!device.has_extension("cl_khr_gl_sharing"))
        return false;
    using Ask = cl_int(CL_API_CALL*)(const cl_context_properties*, cl_uint, std::size_t, void*, std::size_t*);
    cl_platform_id platform = device.platform().native();
    const auto ask =
        reinterpret_cast<Ask>(api::clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
    const std::vector<ContextProperty> own = gl.properties();
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                reinterpret_cast<cl_context_properties>(platform),
                                                own[0].name,
                                                own[0].value,
                                                own[1].name,
                                                own[1].value,
                                                0};

    cl_device_id gl_device = nullptr;
    return ask &&
           ask(properties, vendor_query::current_device_for_gl_context_khr, sizeof(cl_device_id), &gl_device,
               nullptr) == CL_SUCCESS &&
           gl_device == device.native();
}

/// Returns a context that shares with OpenGL, or an empty context if no suitable device can share.
CLEAT_SETUP inline Context sharing_context(const GlContext& gl, const Requirements& need) {
    // Each device is tested before the ranking, because the ranking keeps only one of the drivers of a card.
    std::vector<Device> able;
    for (const Device& device : devices()) {
        try {
            if (can_share_with(device, gl))
                able.push_back(device);
        } catch (const Error& error) {
            log(LogLevel::warn, {"a device is skipped: ", error.what()});
        }
    }
    if (able.empty())
        return {};
    for (const RankedDevice& ranked : rank_devices(able, need))
        return Context{ranked.device, gl.properties()};
    return {};
}

} // namespace detail

namespace gl {

CLEAT_INLINE Context make_context(const Requirements& need) {
    const detail::Gl current;
    std::string reason = "no suitable OpenCL device shares with the current OpenGL context";
    try {
        if (Context sharing = detail::sharing_context(current.context, need))
            return sharing;
    } catch (const Error& error) {
        reason = error.what();
    }
    detail::log(LogLevel::info, {"OpenGL objects will be copied: ", reason});
    return Context{best_device(need)};
}

CLEAT_INLINE Workspace make_workspace(const Requirements& need, const QueueOptions& with) {
    return Workspace{make_context(need), with};
}

CLEAT_INLINE bool shares(const Context& context) { return detail::shares_with(context, detail::GlContext::current()); }

} // namespace gl
} // namespace cleat::inline CLEAT_ABI
