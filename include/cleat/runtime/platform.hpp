/// \file
/// OpenCL platforms: one for each installed driver.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/core/version.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct PlatformState {
    static constexpr const char* class_name = "Platform";
    Handle<cl_platform_id> handle;
};

CLEAT_COLD inline std::string describe(const PlatformState& state) {
    return query<CL_PLATFORM_NAME>(state.handle.get());
}

/// Some drivers start up inside their first enumeration, and show no device to a second thread meanwhile.
inline std::mutex& enumeration_mutex() {
    static auto* const mutex = new std::mutex;
    return *mutex;
}

/// Calls a function that fills a list the way `clGetPlatformIDs` does.
template <class Raw, class Function>
cl_int enumerate(std::vector<Raw>& found, Function function) {
    cl_uint count = 0;
    if (const cl_int code = function(0U, nullptr, &count); code != CL_SUCCESS || count == 0)
        return code;
    found = std::vector<Raw>(count);
    return function(count, found.data(), nullptr);
}

} // namespace detail

/// An installed OpenCL driver.
class Platform : public detail::Object<Platform, cl_platform_id, detail::PlatformState> {
public:
    Platform() = default;

    /// Such as "NVIDIA CUDA".
    [[nodiscard]] std::string name() const { return info<CL_PLATFORM_NAME>(); }
    /// Who made the driver.
    [[nodiscard]] std::string vendor() const { return info<CL_PLATFORM_VENDOR>(); }
    /// The OpenCL version, which decides what entry points exist.
    [[nodiscard]] Version version() const { return Version::parse(info<CL_PLATFORM_VERSION>()); }
    /// "FULL_PROFILE" or "EMBEDDED_PROFILE".
    [[nodiscard]] std::string profile() const { return info<CL_PLATFORM_PROFILE>(); }
    /// The extensions that all its devices have.
    [[nodiscard]] std::vector<std::string> extensions() const {
        return detail::split(info<CL_PLATFORM_EXTENSIONS>(), ' ');
    }
    /// Compares whole names.
    [[nodiscard]] bool has_extension(std::string_view extension) const {
        return detail::has_word(info<CL_PLATFORM_EXTENSIONS>(), extension);
    }

private:
    friend detail::Internals;
    static Platform from_handle(detail::Handle<cl_platform_id> handle) {
        Platform platform;
        platform.state_ = std::make_shared<detail::PlatformState>();
        platform.state_->handle = std::move(handle);
        return platform;
    }
};

namespace detail {

/// For working around faults of NVIDIA's own driver.
inline bool is_nvidia(const Platform& platform) { return platform.name() == "NVIDIA CUDA"; }

} // namespace detail

/// The platforms of at least this version, in the loader's order; empty where no driver is installed.
/// One that cannot say its name is logged and left out.
[[nodiscard]] CLEAT_COLD inline std::vector<Platform> platforms(Version minimum = {}) {
    if (const std::string reason = detail::api::unavailable(); !reason.empty()) {
        detail::log(LogLevel::warn, {"no platforms: ", reason});
        return {};
    }
    std::vector<cl_platform_id> found;
    std::unique_lock lock{detail::enumeration_mutex()};
    const cl_int code = detail::enumerate(found, [](cl_uint size, cl_platform_id* list, cl_uint* count) {
        return detail::api::clGetPlatformIDs(size, list, count);
    });
    lock.unlock();
    if (constexpr cl_int platform_not_found = -1001; code == platform_not_found)
        return {};
    detail::check(code, "list the platforms");

    std::vector<Platform> result;
    for (cl_platform_id raw : found) {
        Platform platform = Platform::adopt(raw);
        try {
            const std::string name = platform.name();
            if (minimum == Version{} || platform.version() >= minimum)
                result.push_back(std::move(platform));
            else
                detail::log(LogLevel::info, {"platform \"", name, "\" is skipped: its version is too old"});
        } catch (const Error& error) {
            detail::log(LogLevel::warn, {"a platform is skipped: ", error.what()});
        }
    }
    return result;
}

} // namespace cleat::inline CLEAT_ABI
