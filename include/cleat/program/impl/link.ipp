#pragma once

#include <cleat/program/detail/build/modules.hpp>
#include <cleat/program/link.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_SETUP inline Link link_of(const std::vector<Module>& parts, std::string_view flags) {
    check_driver_usable();
    if (parts.empty())
        fail(CL_INVALID_VALUE, {"cannot link no modules"});
    Link all{flags};
    for (const Module& part : parts)
        all.add(Internals::state(part));
    return all;
}

} // namespace detail

CLEAT_INLINE Module::Module(const Context& in, Source from, const BuildOptions& with) {
    state_ = detail::compile_module(detail::input_from(in, std::move(from), with.flags, with.cache));
}

CLEAT_INLINE Module Module::library(const std::vector<Module>& parts, std::string_view flags) {
    return detail::Internals::wrap<Module>(detail::link_of(parts, detail::text({"-create-library ", flags})).library());
}

CLEAT_INLINE Context Module::context() const { return state().context; }

CLEAT_INLINE std::string Module::log() const { return state().log; }

CLEAT_INLINE bool Module::from_cache() const { return !state().cache_entry.empty(); }

CLEAT_INLINE Module Module::from_handle(detail::Handle<cl_program> handle) {
    detail::BuildInput input = detail::adopted_input(handle.get());
    std::string build_log = detail::read_log(input.context, handle.get(), input.text);
    detail::ModuleState adopted{input.context, std::move(handle), std::move(build_log)};
    return detail::Internals::wrap<Module>(detail::with_unit(std::move(adopted), std::move(input)));
}

CLEAT_INLINE Program link(const std::vector<Module>& parts, std::string_view flags) {
    return detail::Internals::wrap<Program>(detail::link_of(parts, flags).program());
}

} // namespace cleat::inline CLEAT_ABI
