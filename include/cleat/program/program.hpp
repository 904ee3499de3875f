/// \file
/// Built programs.
#pragma once

#include <cleat/program/read_signature.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct ProgramState {
    static constexpr const char* class_name = "Program";
    Context context;
    Handle<cl_program> handle;
    std::string options;
    std::string log;
    std::vector<std::string> kernel_names;
    bool splittable = false; ///< No kernel can tell that `each(n)` ran it in pieces.
};

CLEAT_COLD inline std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

/// Whether source might see how its launch is divided.
CLEAT_COLD inline bool may_see_launch_shape(std::string_view source) {
    for (const char* word : {"get_global_size", "get_global_offset", "get_global_linear_id", "get_local_", "get_group_",
                             "get_num_", "get_enqueued_", "sub_group", "work_group", "barrier", "include", "##", "asm"})
        if (source.find(word) != source.npos)
            return true;
    return false;
}

/// A new kernel of the program, and its signature. Throws for a name that the program lacks.
CLEAT_COLD inline Handle<cl_kernel> create_kernel(const ProgramState& program, std::string_view name,
                                                  Signature& signature) {
    bool known = false;
    for (const std::string& candidate : program.kernel_names)
        known = known || candidate == name;
    if (!known)
        fail(CL_INVALID_KERNEL_NAME, {"the program has no kernel \"", name, "\"; its kernels are: ",
                                      program.kernel_names.empty() ? "(none)" : join(program.kernel_names, ", ")});
    auto kernel = create("create a kernel", api::clCreateKernel, program.handle.get(), std::string{name}.c_str());
    signature = read_signature(kernel.get());
    return kernel;
}

} // namespace detail

/// OpenCL C, built for all the devices of a context. Immutable.
class Program : public detail::Object<Program, cl_program, detail::ProgramState> {
public:
    Program() = default;

    /// Builds source with the compiler's options. Blocks. Throws a `BuildError` with the compiler's log.
    CLEAT_COLD Program(const Context& in, std::string_view source, std::string_view with = {}) {
        state_ = std::make_shared<detail::ProgramState>();
        state_->context = in;
        state_->options = with;
        state_->splittable = !detail::may_see_launch_shape(source) && !detail::may_see_launch_shape(with);
        const std::string whole = detail::text({source, "\n"});
        const char* pointer = whole.c_str();
        state_->handle = detail::create("create a program", detail::api::clCreateProgramWithSource, in.native(), 1U,
                                        &pointer, nullptr);
        const cl_int code = detail::api::clBuildProgram(
            native(), 0, nullptr, detail::text({with, " -cl-kernel-arg-info"}).c_str(), nullptr, nullptr);
        for (const Device& device : in.devices())
            state_->log += info<CL_PROGRAM_BUILD_LOG>(device);
        if (code != CL_SUCCESS)
            throw BuildError{code, "cannot build the program", state_->log};
        state_->kernel_names = detail::split(info<CL_PROGRAM_KERNEL_NAMES>(), ';');
    }

    using Object::info;
    /// A query of the build for one device, such as `info<CL_PROGRAM_BUILD_STATUS>(device)`.
    template <cl_uint Name>
    [[nodiscard]] detail::Answer<detail::OnDevice<cl_program>, Name> info(const Device& device) const {
        return detail::query<Name>(detail::OnDevice<cl_program>{native(), device.native()});
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }
    /// The options that it was built with.
    [[nodiscard]] std::string options() const { return state().options; }
    /// What the compiler said.
    [[nodiscard]] std::string log() const { return state().log; }
    /// The names of its kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const { return state().kernel_names; }
    /// Whether it has a kernel of this name.
    [[nodiscard]] bool has_kernel(std::string_view name) const {
        for (const std::string& candidate : state().kernel_names)
            if (candidate == name)
                return true;
        return false;
    }

private:
    friend detail::Internals;
    CLEAT_COLD static Program from_handle(detail::Handle<cl_program> handle) {
        Program program;
        program.state_ = std::make_shared<detail::ProgramState>();
        detail::ProgramState& own = *program.state_;
        own.handle = std::move(handle);
        own.context = Context::retain(program.info<CL_PROGRAM_CONTEXT>());
        const Device first = Device::retain(program.info<CL_PROGRAM_DEVICES>().at(0));
        own.options = program.info<CL_PROGRAM_BUILD_OPTIONS>(first);
        own.log = program.info<CL_PROGRAM_BUILD_LOG>(first);
        own.kernel_names = detail::split(program.info<CL_PROGRAM_KERNEL_NAMES>(), ';');
        return program;
    }
};

} // namespace cleat::inline CLEAT_ABI
