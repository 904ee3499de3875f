#pragma once

#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/linker.hpp>
#include <cleat/program/link.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Module::Module(const Context& in, Source from, std::string_view flags) {
    detail::BuildInput input = detail::input_from(in, std::move(from), flags, false);
    detail::Handle<cl_program> compiled = detail::program_from_text(in, input.text);
    const cl_int code = detail::try_build(compiled.get(), input.flags, detail::try_plain_compile);
    std::string build_log = detail::read_log(in, compiled.get(), input.text);
    detail::check_build(code, "compile the source", flags, build_log);
    state_ = detail::module_of({std::move(input), std::move(compiled)}, std::move(build_log));
}

CLEAT_INLINE Module Module::library(const std::vector<Module>& parts, std::string_view flags) {
    return join(parts, detail::text({"-create-library ", flags}));
}

CLEAT_INLINE Context Module::context() const { return state().context; }

CLEAT_INLINE std::string Module::log() const { return state().log; }

CLEAT_INLINE Module Module::join(const std::vector<Module>& parts, std::string_view flags) {
    detail::check_driver_usable();
    if (parts.empty())
        detail::fail(CL_INVALID_VALUE, {"cannot link no modules"});
    detail::ModuleState whole{parts.front().context(), {}, {}, {}};
    std::vector<cl_program> raw;
    for (const Module& part : parts) {
        if (part.context() != whole.context)
            detail::fail(CL_INVALID_CONTEXT, {"cannot link modules of different contexts, even on the same device: "
                                              "compile them all in one Context"});
        raw.push_back(part.native());
        for (const detail::Unit& unit : part.state().units)
            whole.units.push_back({unit.input, detail::Handle<cl_program>::retain(unit.handle.get())});
    }
    cl_int code = CL_SUCCESS;
    whole.handle = detail::try_link(whole.context, raw, flags, code);
    // The fault that `failed_on_argument_info` describes may show only at the link.
    if (code != CL_SUCCESS && detail::Internals::state(whole.context).quirks.argument_info_breaks)
        whole.handle = detail::link_again(whole, {}, {}, flags, code);
    whole.log = whole.handle ? detail::read_log(whole.context, whole.handle.get(), {}) : "";
    detail::check_build(code, "link the modules", flags, whole.log);
    return detail::Internals::wrap<Module>(detail::share<detail::ModuleState>(std::move(whole)));
}

CLEAT_INLINE Module Module::from_handle(detail::Handle<cl_program> handle) {
    detail::BuildInput input = detail::adopted_input(handle.get());
    std::string build_log = detail::read_log(input.context, handle.get(), input.text);
    return detail::Internals::wrap<Module>(
        detail::module_of({std::move(input), std::move(handle)}, std::move(build_log)));
}

CLEAT_INLINE Program link(const std::vector<Module>& parts, std::string_view flags) {
    const Module linked = Module::join(parts, flags);
    detail::ModuleState& whole = linked.state();
    detail::BuildInput input{.context = whole.context, .options = std::string{flags}};
    detail::Built built = detail::with_kernel_names(std::move(whole.handle), whole.log);
    std::vector<Signature> signatures = detail::read_signatures(input, built);
    detail::recover_linked_signatures(whole, signatures);
    detail::resolve_linked_types(whole, signatures);
    const auto program = detail::assemble(std::move(input), std::move(built), std::move(signatures));
    for (detail::Unit& unit : whole.units) {
        program->linked.texts.push_back(std::move(unit.input.text));
        program->linked.options.push_back(unit.input.all_options());
    }
    return detail::Internals::wrap<Program>(program);
}

} // namespace cleat::inline CLEAT_ABI
