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

/// An installed OpenCL driver. Each accessor queries the driver, and throws an `Error` if the query fails.
///
/// \snippet runtime.cpp Platform
class Platform : public DriverObject<Platform, cl_platform_id, detail::PlatformState> {
public:
    /// Makes an empty `Platform`, which converts to false.
    Platform() = default;

    /// Returns the platform's name, such as "NVIDIA CUDA".
    [[nodiscard]] std::string name() const;
    /// Returns the name of the driver's maker.
    [[nodiscard]] std::string vendor() const;
    /// Returns the OpenCL version, which decides what entry points exist.
    [[nodiscard]] Version version() const;
    /// Returns "FULL_PROFILE" or "EMBEDDED_PROFILE".
    [[nodiscard]] std::string profile() const;
    /// Returns the names of the extensions that all the platform's devices have.
    [[nodiscard]] std::vector<std::string> extensions() const;
    /// Whether the platform has the extension with exactly this name.
    [[nodiscard]] bool has_extension(std::string_view extension) const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Platform";
    static Platform from_handle(detail::Handle<cl_platform_id> handle);
};

/// Returns the platforms of at least version `minimum`, in the loader's order. The list is empty if no driver is
/// installed. A platform that fails to report its name is logged and left out.
[[nodiscard]] std::vector<Platform> platforms(Version minimum = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/platform.ipp>
#endif
