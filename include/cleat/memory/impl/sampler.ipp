#pragma once

#include <cleat/memory/sampler.hpp>

namespace cleat::inline CLEAT_ABI {
CLEAT_INLINE std::string detail::describe(const SamplerState& state) {
    constexpr const char* modes[] = {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    return text({"Sampler (", state.options.filter == Filter::linear ? "linear, " : "nearest, ",
                 modes[static_cast<cl_uint>(state.options.addressing) - CL_ADDRESS_NONE],
                 state.options.normalized ? ", normalized)" : ")"});
}

CLEAT_INLINE Sampler::Sampler(const Context& in, const SamplerOptions& with) {
    if (!with.normalized && (with.addressing == Addressing::repeat || with.addressing == Addressing::mirrored_repeat))
        detail::fail(CL_INVALID_VALUE, {"a Sampler that repeats needs {.normalized = true}"});
    auto handle =
        detail::create("create a sampler", detail::api::clCreateSampler, in.native(), cl_bool{with.normalized},
                       static_cast<cl_addressing_mode>(with.addressing), static_cast<cl_filter_mode>(with.filter));
    state_ = detail::share<detail::SamplerState>(detail::SamplerState{in, in.native(), std::move(handle), with});
}

CLEAT_INLINE Context Sampler::context() const { return state().context; }

CLEAT_INLINE SamplerOptions Sampler::options() const { return state().options; }

CLEAT_INLINE Sampler Sampler::from_handle(detail::Handle<cl_sampler> handle) {
    cl_sampler raw = handle.get();
    const Context in = Context::retain(detail::query<CL_SAMPLER_CONTEXT>(raw));
    const SamplerOptions with{static_cast<Filter>(detail::query<CL_SAMPLER_FILTER_MODE>(raw)),
                              static_cast<Addressing>(detail::query<CL_SAMPLER_ADDRESSING_MODE>(raw)),
                              detail::query<CL_SAMPLER_NORMALIZED_COORDS>(raw)};
    return detail::Internals::wrap<Sampler>(
        detail::share<detail::SamplerState>(detail::SamplerState{in, in.native(), std::move(handle), with}));
}

} // namespace cleat::inline CLEAT_ABI
