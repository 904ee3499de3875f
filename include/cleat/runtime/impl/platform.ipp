#pragma once

#include <cleat/runtime/platform.hpp>

namespace cleat::inline CLEAT_ABI {
CLEAT_INLINE std::string detail::describe(const PlatformState& state) {
    return query<CL_PLATFORM_NAME>(state.handle.get());
}

CLEAT_INLINE std::string Platform::name() const { return info<CL_PLATFORM_NAME>(); }

CLEAT_INLINE std::string Platform::vendor() const { return info<CL_PLATFORM_VENDOR>(); }

CLEAT_INLINE Version Platform::version() const { return Version::parse(info<CL_PLATFORM_VERSION>()); }

CLEAT_INLINE std::string Platform::profile() const { return info<CL_PLATFORM_PROFILE>(); }

CLEAT_INLINE std::vector<std::string> Platform::extensions() const {
    return detail::split(info<CL_PLATFORM_EXTENSIONS>(), ' ');
}

CLEAT_INLINE bool Platform::has_extension(std::string_view extension) const {
    return detail::has_word(info<CL_PLATFORM_EXTENSIONS>(), extension);
}

CLEAT_INLINE Platform Platform::from_handle(detail::Handle<cl_platform_id> handle) {
    return detail::Internals::wrap<Platform>(
        detail::share<detail::PlatformState>(detail::PlatformState{std::move(handle)}));
}

CLEAT_INLINE std::vector<Platform> platforms(Version minimum) {
    if (const std::string reason = detail::api::unavailable(); !reason.empty()) {
        detail::log(LogLevel::warn, {"no platforms: ", reason});
        return {};
    }
    std::vector<cl_platform_id> found;
    std::unique_lock lock{detail::process().enumeration_mutex};
    const cl_int code = detail::enumerate(found, [](auto size, cl_platform_id* list, cl_uint* count) {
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
