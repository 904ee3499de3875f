/// \file
/// Samplers: how a kernel reads between and beyond an image's pixels.
#pragma once

#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI {

/// What a read outside the image gives.
enum class Addressing : cl_addressing_mode {
    none = CL_ADDRESS_NONE,                       ///< Anything: the kernel promises to stay inside.
    clamp_to_edge = CL_ADDRESS_CLAMP_TO_EDGE,     ///< The nearest pixel.
    clamp = CL_ADDRESS_CLAMP,                     ///< A black border.
    repeat = CL_ADDRESS_REPEAT,                   ///< The image again. Needs normalised coordinates.
    mirrored_repeat = CL_ADDRESS_MIRRORED_REPEAT, ///< The image, mirrored. Needs normalised coordinates.
};

/// What a read between pixels gives.
enum class Filter : cl_filter_mode { nearest = CL_FILTER_NEAREST, linear = CL_FILTER_LINEAR };

/// How a sampler reads.
struct SamplerOptions {
    Filter filter = Filter::nearest;                   ///< Between pixels.
    Addressing addressing = Addressing::clamp_to_edge; ///< Outside the image.
    bool normalized = false;                           ///< Coordinates run from 0 to 1, not in pixels.
};

namespace detail {

struct SamplerState {
    static constexpr const char* class_name = "Sampler";
    Context context;
    cl_context raw_context = nullptr;
    Handle<cl_sampler> handle;
    SamplerOptions options;
};

CLEAT_COLD inline std::string describe(const SamplerState& state) {
    constexpr const char* modes[] = {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    return text({"Sampler (", state.options.filter == Filter::linear ? "linear, " : "nearest, ",
                 modes[static_cast<cl_uint>(state.options.addressing) - CL_ADDRESS_NONE],
                 state.options.normalized ? ", normalized)" : ")"});
}

} // namespace detail

/// A kernel's `sampler_t`.
class Sampler : public detail::Object<Sampler, cl_sampler, detail::SamplerState> {
public:
    Sampler() = default;

    /// Throws for repeating without normalised coordinates, which OpenCL leaves undefined.
    CLEAT_COLD explicit Sampler(const Context& in, const SamplerOptions& with = {}) {
        if (!with.normalized &&
            (with.addressing == Addressing::repeat || with.addressing == Addressing::mirrored_repeat))
            detail::fail(CL_INVALID_VALUE, {"a Sampler that repeats needs {.normalized = true}"});
        attach(in, with,
               detail::create("create a sampler", detail::api::clCreateSampler, in.native(), cl_bool{with.normalized},
                              static_cast<cl_addressing_mode>(with.addressing),
                              static_cast<cl_filter_mode>(with.filter)));
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }
    /// How it reads.
    [[nodiscard]] SamplerOptions options() const { return state().options; }

private:
    friend detail::Internals;
    CLEAT_COLD static Sampler from_handle(detail::Handle<cl_sampler> handle) {
        cl_sampler raw = handle.get();
        Sampler sampler;
        sampler.attach(Context::retain(detail::query<CL_SAMPLER_CONTEXT>(raw)),
                       {static_cast<Filter>(detail::query<CL_SAMPLER_FILTER_MODE>(raw)),
                        static_cast<Addressing>(detail::query<CL_SAMPLER_ADDRESSING_MODE>(raw)),
                        detail::query<CL_SAMPLER_NORMALIZED_COORDS>(raw)},
                       std::move(handle));
        return sampler;
    }

    void attach(const Context& in, const SamplerOptions& with, detail::Handle<cl_sampler> handle) {
        state_ = std::make_shared<detail::SamplerState>();
        state_->context = in;
        state_->raw_context = in.native();
        state_->handle = std::move(handle);
        state_->options = with;
    }
};

} // namespace cleat::inline CLEAT_ABI
