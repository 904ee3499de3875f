/// \file
/// Images and samplers as kernel arguments.
#pragma once

#include <cleat/memory/image.hpp>
#include <cleat/memory/sampler.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

void set_image(const ArgumentSlot& slot, const ImageState& image);

} // namespace detail

/// \cond
template <std::size_t Dims, class P, ImageKind Kind>
struct KernelArgument<Image<Dims, P, Kind>> {
    static constexpr ArgumentType type{
        .kind = ParameterKind::image, .name = "Image", .image_type = detail::shape_of<Dims, Kind>().name};

    static void set(const ArgumentSlot& slot, const Image<Dims, P, Kind>& image) {
        if (!image) [[unlikely]]
            slot.refuse("this Image is empty: it was default-constructed, moved from or reset");
        detail::set_image(slot, detail::Internals::state(image));
    }
};

template <>
struct KernelArgument<Sampler> {
    static constexpr ArgumentType type{.kind = ParameterKind::sampler, .name = "Sampler"};

    static void before(Launch& launch, const ArgumentSlot&, const Sampler& sampler) {
        if (sampler && detail::Internals::state(launch.queue()).quirks.borrows_samplers)
            launch.keep_alive(detail::Internals::shared_state(sampler));
    }

    static void set(const ArgumentSlot& slot, const Sampler& sampler) {
        if (!sampler) [[unlikely]]
            slot.refuse("this Sampler is empty: it was default-constructed, moved from or reset");
        const detail::SamplerState& state = detail::Internals::state(sampler);
        if (state.raw_context != detail::Internals::state(slot.queue()).raw_context) [[unlikely]]
            slot.refuse(detail::of_another_context, CL_INVALID_CONTEXT);
        cl_sampler raw = state.handle.get();
        slot.set_bytes(&raw, sizeof(cl_sampler));
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/image_arguments.ipp>
#endif
