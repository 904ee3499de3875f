/// \file
/// Programs from SPIR-V.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Nothing else refers to clCreateProgramWithIL.
CLEAT_SETUP inline Handle<cl_program> program_from_il(const Context& context, std::string_view il) {

    using Function = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
    bool core = true;
    for (const Device& device : context.devices()) {
        core = core && supports(device, {2, 1});
        if (try_query<std::string>(device.native(), later::device_il_version).value_or("").empty())
            fail(CL_INVALID_OPERATION, {device.name(), " does not take SPIR-V"});
    }
    if (core)
        return create("read the SPIR-V", api::clCreateProgramWithIL, context.native(), il.data(), il.size());
    void* const extension =
        api::clGetExtensionFunctionAddressForPlatform(context.platform().native(), "clCreateProgramWithILKHR");
    if (!extension)
        fail(CL_INVALID_OPERATION,
             {context.platform().name(), " does not take SPIR-V: it needs OpenCL 2.1 or cl_khr_il_program"});
    return create("read the SPIR-V", reinterpret_cast<Function>(extension), context.native(), il.data(), il.size());
}

std::shared_ptr<ProgramState> load_il(const Context& context, std::string_view il, std::string_view options,
                                      Handle<cl_program> (*from_il)(const Context&, std::string_view));

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/il.ipp>
#endif
