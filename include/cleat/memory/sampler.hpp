/// \file
/// Samplers: how a kernel reads between and beyond an image's pixels.
#pragma once

#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI {

/// What a kernel gets when it reads outside the image.
enum class Addressing : cl_addressing_mode {
    none = CL_ADDRESS_NONE,                       ///< An undefined value: the kernel must stay inside.
    clamp_to_edge = CL_ADDRESS_CLAMP_TO_EDGE,     ///< The nearest pixel.
    clamp = CL_ADDRESS_CLAMP,                     ///< A black border.
    repeat = CL_ADDRESS_REPEAT,                   ///< The image, tiled. Needs normalised coordinates.
    mirrored_repeat = CL_ADDRESS_MIRRORED_REPEAT, ///< The image, mirrored. Needs normalised coordinates.
};

/// What a kernel gets when it reads between pixels: the nearest pixel, or a linear interpolation.
enum class Filter : cl_filter_mode { nearest = CL_FILTER_NEAREST, linear = CL_FILTER_LINEAR };

/// Options for creating a `Sampler`.
struct SamplerOptions {
    Filter filter = Filter::nearest;                   ///< How to read between pixels.
    Addressing addressing = Addressing::clamp_to_edge; ///< How to read outside the image.
    bool normalized = false;                           ///< Coordinates run from 0 to 1 instead of counting pixels.
};

namespace detail {

struct SamplerState {
    Context context;
    cl_context raw_context = nullptr;
    Handle<cl_sampler> handle;
    SamplerOptions options;
};

std::string describe(const SamplerState& state);

} // namespace detail

/// A kernel's `sampler_t`.
///
/// \snippet memory.cpp Sampler
class Sampler : public DriverObject<Sampler, cl_sampler, detail::SamplerState> {
public:
    /// Makes an empty `Sampler`, which converts to false.
    Sampler() = default;

    /// Creates a sampler. Throws for a repeating mode without normalised coordinates, which OpenCL leaves undefined.
    explicit Sampler(const Context& in, const SamplerOptions& with = {});

    /// The context that the sampler belongs to.
    [[nodiscard]] Context context() const;
    /// The sampler's filter, addressing mode and kind of coordinates.
    [[nodiscard]] SamplerOptions options() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Sampler";
    static Sampler from_handle(detail::Handle<cl_sampler> handle);
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/sampler.ipp>
#endif
