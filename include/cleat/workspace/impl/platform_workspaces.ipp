#pragma once

#include <cleat/workspace/platform_workspaces.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Returns the devices for which `trial` does not throw, and logs the other devices.
CLEAT_SETUP inline std::vector<Device> devices_passing(const std::vector<Device>& given, void (*trial)(const Device&)) {
    std::vector<Device> passed;
    for (const Device& device : given) {
        try {
            trial(device);
            passed.push_back(device);
        } catch (const Error& error) {
            const auto name = query_or<std::string>(device.native(), CL_DEVICE_NAME);
            log(LogLevel::warn, {"device \"", name, "\" is skipped: ", error.what()});
        }
    }
    return passed;
}

CLEAT_SETUP inline void add_workspace(std::vector<Workspace>& all, std::vector<Device> members,
                                      const QueueOptions& with) {
    members = devices_passing(members, [](const Device& device) {
        if (!device.available())
            fail(CL_DEVICE_NOT_AVAILABLE, {"it is not available"});
    });
    try {
        if (!members.empty())
            all.emplace_back(Context{members}, with);
    } catch (const Error& error) {
        // Creating a context is slow, so the devices are tried one by one only after a failure.
        log(LogLevel::info, {"the devices of a platform are tried one by one: ", error.what()});
        members = devices_passing(members, [](const Device& device) { static_cast<void>(Queue{device}); });
        if (!members.empty())
            all.emplace_back(Context{members}, with);
    }
}

} // namespace detail

CLEAT_INLINE std::vector<Workspace> platform_workspaces(DeviceType types, const QueueOptions& with) {
    std::vector<Workspace> all;
    for (const Platform& platform : platforms()) {
        const std::size_t before = all.size();
        std::string reason = "it has no usable device of the kinds wanted";
        try {
            detail::add_workspace(all, devices(platform, types), with);
        } catch (const Error& error) {
            reason = error.what();
        }
        if (all.size() == before)
            detail::log(LogLevel::warn, {"platform \"", platform.name(), "\" gets no workspace: ", reason},
                        detail::LogTopic::machine);
    }
    return all;
}

} // namespace cleat::inline CLEAT_ABI
