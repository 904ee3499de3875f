#pragma once

#include <cleat/program/detail/build/build.hpp>
#include <cleat/program/detail/build/linker.hpp>
#include <cleat/program/link.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Module::Module(const Context& in, Source from, std::string_view flags) {
    const auto unit = detail::new_program_state(in, flags);
    detail::prepare(*unit, std::move(from), false);
    unit->handle = detail::program_from_text(in, unit->source);
    const cl_int code = detail::try_compile(unit->handle.get(), unit->flags);
    std::string said = detail::read_log(in, unit->handle.get(), unit->source);
    detail::check_build(code, "compile the source", flags, said);
    state_ = std::make_shared<detail::ModuleState>(detail::ModuleState{
        in, detail::Handle<cl_program>::retain(unit->handle.get()), std::move(said), {unit}, unit->splittable});
}

CLEAT_INLINE Module Module::library(const std::vector<Module>& parts, std::string_view flags) {
    return join(parts, detail::text({"-create-library ", flags}));
}

CLEAT_INLINE Context Module::context() const { return state().context; }

CLEAT_INLINE std::string Module::log() const { return state().log; }

CLEAT_INLINE Module Module::join(const std::vector<Module>& parts, std::string_view flags) {
    if (parts.empty())
        detail::fail(CL_INVALID_VALUE, {"cannot link no modules"});
    detail::ModuleState whole{parts.front().context(), {}, {}, {}, true};
    std::vector<cl_program> raw;
    for (const Module& part : parts) {
        if (part.context() != whole.context)
            detail::fail(CL_INVALID_CONTEXT, {"cannot link modules of different contexts"});
        raw.push_back(part.native());
        whole.units.insert(whole.units.end(), part.state().units.begin(), part.state().units.end());
        whole.splittable = whole.splittable && part.state().splittable;
    }
    cl_int code = CL_SUCCESS;
    whole.handle = detail::try_link(whole.context, raw, flags, code);
    if (code != CL_SUCCESS && detail::quirks_of(whole.context.devices().front()).argument_info_breaks)
        detail::link_without_argument_info(whole, flags, code);
    whole.log = whole.handle ? detail::read_log(whole.context, whole.handle.get(), {}) : "";
    detail::check_build(code, "link the modules", flags, whole.log);
    return detail::Internals::wrap<Module>(std::make_shared<detail::ModuleState>(std::move(whole)));
}

CLEAT_INLINE Module Module::from_handle(detail::Handle<cl_program> handle) {
    Context owner = Context::retain(detail::query<CL_PROGRAM_CONTEXT>(handle.get()));
    std::string said = detail::read_log(owner, handle.get(), {});
    const auto unit = detail::new_program_state(owner, {});
    unit->handle = detail::Handle<cl_program>::retain(handle.get());
    return detail::Internals::wrap<Module>(std::make_shared<detail::ModuleState>(
        detail::ModuleState{std::move(owner), std::move(handle), std::move(said), {unit}}));
}

CLEAT_INLINE Program link(const std::vector<Module>& parts, std::string_view flags) {
    const Module linked = Module::join(parts, flags);
    detail::ModuleState& whole = linked.state();
    auto program = detail::new_program_state(whole.context, flags);
    program->log = whole.log;
    program->splittable = whole.splittable;
    detail::take_program(*program, std::move(whole.handle));
    program->signatures = detail::read_signatures(*program);
    detail::resolve_linked_types(whole, program->signatures);
    return detail::Internals::wrap<Program>(std::move(program));
}

} // namespace cleat::inline CLEAT_ABI
