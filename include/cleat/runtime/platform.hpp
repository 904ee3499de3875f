/// \file
/// OpenCL platforms: one for each installed driver.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/core/version.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct PlatformState {
    Handle<cl_platform_id> handle;
};

std::string describe(const PlatformState& state);

} // namespace detail

/// An installed OpenCL driver.
class Platform : public detail::Object<Platform, cl_platform_id, detail::PlatformState> {
public:
    Platform() = default;

    /// Such as "NVIDIA CUDA".
    [[nodiscard]] std::string name() const;
    /// Who made the driver.
    [[nodiscard]] std::string vendor() const;
    /// The OpenCL version, which decides what entry points exist.
    [[nodiscard]] Version version() const;
    /// "FULL_PROFILE" or "EMBEDDED_PROFILE".
    [[nodiscard]] std::string profile() const;
    /// The extensions that all its devices have.
    [[nodiscard]] std::vector<std::string> extensions() const;
    /// Compares whole names.
    [[nodiscard]] bool has_extension(std::string_view extension) const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Platform";
    static Platform from_handle(detail::Handle<cl_platform_id> handle);
};

/// The platforms of at least this version, in the loader's order; empty where no driver is installed.
/// One that cannot say its name is logged and left out.
[[nodiscard]] std::vector<Platform> platforms(Version minimum = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/platform.ipp>
#endif
