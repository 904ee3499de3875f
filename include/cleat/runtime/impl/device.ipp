#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/runtime/device.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {
CLEAT_INLINE std::string detail::describe(const DeviceState& state) {
    return query<CL_DEVICE_NAME>(state.handle.get());
}

CLEAT_INLINE Platform Device::platform() const { return Platform::adopt(info<CL_DEVICE_PLATFORM>()); }

CLEAT_INLINE std::string Device::name() const { return info<CL_DEVICE_NAME>(); }

CLEAT_INLINE std::string Device::vendor() const { return info<CL_DEVICE_VENDOR>(); }

CLEAT_INLINE DeviceType Device::type() const {
    return static_cast<DeviceType>(info<CL_DEVICE_TYPE>()) & DeviceType::all;
}

CLEAT_INLINE bool Device::is(DeviceType types) const { return (type() & types) != DeviceType{}; }

CLEAT_INLINE Version Device::version() const { return Version::parse(info<CL_DEVICE_VERSION>()); }

CLEAT_INLINE Version Device::c_version() const { return Version::parse(info<CL_DEVICE_OPENCL_C_VERSION>()); }

CLEAT_INLINE std::vector<Version> Device::c_versions() const {
    std::vector<Version> all;
    const auto add = [&all](Version one) {
        const auto place = std::lower_bound(all.begin(), all.end(), one);
        if (one >= Version{1, 2} && (place == all.end() || *place != one))
            all.insert(place, one);
    };
    for (const Version known : {Version{1, 2}, Version{2, 0}})
        if (known <= c_version())
            add(known);
    if (version() >= Version{3, 0}) {
        // Each entry is a `cl_name_version`, which older headers lack: a packed version, and a name of 64 bytes.
        constexpr std::size_t entry_words = 1 + 64 / sizeof(cl_uint);
        const auto words =
            detail::query_or<std::vector<cl_uint>>(native(), detail::later::device_opencl_c_all_versions);
        for (std::size_t at = 0; at < words.size(); at += entry_words)
            add({static_cast<int>(words[at] >> 22), static_cast<int>(words[at] >> 12 & 0x3FF)});
    }
    return all;
}

CLEAT_INLINE std::string Device::driver_version() const { return info<CL_DRIVER_VERSION>(); }

CLEAT_INLINE std::vector<std::string> Device::extensions() const {
    return detail::split(info<CL_DEVICE_EXTENSIONS>(), ' ');
}

CLEAT_INLINE bool Device::has_extension(std::string_view extension) const {
    return detail::has_word(info<CL_DEVICE_EXTENSIONS>(), extension);
}

CLEAT_INLINE bool Device::available() const { return info<CL_DEVICE_AVAILABLE>(); }

CLEAT_INLINE bool Device::has_images() const { return info<CL_DEVICE_IMAGE_SUPPORT>(); }

CLEAT_INLINE bool Device::has_fp64() const {
    return detail::query_or<cl_bitfield>(native(), CL_DEVICE_DOUBLE_FP_CONFIG) != 0 || has_extension("cl_khr_fp64");
}

CLEAT_INLINE bool Device::has_int64() const {
    return info<CL_DEVICE_PROFILE>() != "EMBEDDED_PROFILE" || has_extension("cles_khr_int64");
}

CLEAT_INLINE bool Device::shares_host_memory() const {
    return is(DeviceType::cpu) || detail::query_or<bool>(native(), CL_DEVICE_HOST_UNIFIED_MEMORY);
}

CLEAT_INLINE std::size_t Device::compute_units() const { return info<CL_DEVICE_MAX_COMPUTE_UNITS>(); }

CLEAT_INLINE std::size_t Device::clock_mhz() const { return info<CL_DEVICE_MAX_CLOCK_FREQUENCY>(); }

CLEAT_INLINE std::uint64_t Device::global_memory() const { return info<CL_DEVICE_GLOBAL_MEM_SIZE>(); }

CLEAT_INLINE std::uint64_t Device::local_memory() const { return info<CL_DEVICE_LOCAL_MEM_SIZE>(); }

CLEAT_INLINE std::uint64_t Device::max_allocation() const { return info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); }

CLEAT_INLINE std::size_t Device::max_group_size() const { return info<CL_DEVICE_MAX_WORK_GROUP_SIZE>(); }

CLEAT_INLINE Device Device::parent() const { return retain(info<CL_DEVICE_PARENT_DEVICE>()); }

CLEAT_INLINE std::vector<Device> Device::partition_equally(Size units) const {
    const cl_device_partition_property scheme[] = {CL_DEVICE_PARTITION_EQUALLY, checked_units(units), 0};
    return partition(scheme);
}

CLEAT_INLINE std::vector<Device> Device::partition_by_counts(const std::vector<Size>& counts) const {
    std::vector<cl_device_partition_property> scheme(counts.size() + 3); // zeros end the counts and the scheme
    scheme[0] = CL_DEVICE_PARTITION_BY_COUNTS;
    for (std::size_t index = 0; index < counts.size(); ++index)
        scheme[index + 1] = checked_units(counts[index]);
    return partition(scheme.data());
}

CLEAT_INLINE std::vector<Device> Device::partition_by_affinity(Affinity domain) const {
    const cl_device_partition_property scheme[] = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                                   static_cast<cl_device_partition_property>(domain), 0};
    return partition(scheme);
}

CLEAT_INLINE Device Device::from_handle(detail::Handle<cl_device_id> handle) {
    return detail::Internals::wrap<Device>(detail::share<detail::DeviceState>(detail::DeviceState{std::move(handle)}));
}

CLEAT_INLINE cl_device_partition_property Device::checked_units(std::size_t units) const {
    if (units == 0 || units > compute_units())
        detail::fail(CL_INVALID_DEVICE_PARTITION_COUNT,
                     {"cannot make a sub-device of ", units, " compute units: ", name(), " has ", compute_units()});
    return static_cast<cl_device_partition_property>(units);
}

CLEAT_INLINE std::vector<Device> Device::partition(const cl_device_partition_property* scheme) const {
    std::vector<cl_device_id> found;
    const cl_int code = detail::enumerate(found, [&](cl_uint size, cl_device_id* list, cl_uint* count) {
        return detail::api::clCreateSubDevices(native(), scheme, size, list, count);
    });
    if (code != CL_SUCCESS)
        detail::fail(code, {"cannot split ", name(), " (", compute_units(), " compute units) in this way"});
    std::vector<Device> parts;
    parts.reserve(found.size());
    for (cl_device_id raw : found)
        parts.push_back(adopt(raw));
    return parts;
}

namespace detail {

CLEAT_INLINE bool supports(const Device& device, Version version) {
    return device.version() >= version && device.platform().version() >= version;
}

CLEAT_INLINE cl_device_id root_of(cl_device_id device) {
    cl_device_id parent = query_or<cl_device_id>(device, CL_DEVICE_PARENT_DEVICE);
    return parent && parent != device ? root_of(parent) : device;
}

CLEAT_SETUP inline void list_devices(const Platform& platform, DeviceType types, std::vector<Device>& result) {
    // Drivers disagree on combined types, so every device is listed and then filtered. CL_DEVICE_TYPE_ALL leaves out
    // custom devices.
    bool any = false;
    for (const cl_device_type kind : {cl_device_type{CL_DEVICE_TYPE_ALL}, cl_device_type{CL_DEVICE_TYPE_CUSTOM}}) {
        std::vector<cl_device_id> found;
        std::unique_lock lock{process().enumeration_mutex};
        const cl_int code = enumerate(found, [&](cl_uint size, cl_device_id* list, cl_uint* count) {
            return api::clGetDeviceIDs(platform.native(), kind, size, list, count);
        });
        lock.unlock();
        if (code != CL_SUCCESS && code != CL_DEVICE_NOT_FOUND && kind == CL_DEVICE_TYPE_ALL)
            fail(code, {"cannot list its devices"});
        for (std::size_t index = 0; code == CL_SUCCESS && index < found.size(); ++index) {
            any = true;
            Device device = Internals::from_handle<Device>(Handle<cl_device_id>::uncounted(found[index]));

            try {
                if (!contains(result, device) && device.is(types))
                    result.push_back(std::move(device));
            } catch (const Error& error) {
                log(LogLevel::warn, {"a device is skipped: ", error.what()});
            }
        }
    }
    if (!any)
        fail(CL_DEVICE_NOT_FOUND, {"it has no device"});
}

} // namespace detail

CLEAT_INLINE std::vector<Device> devices(const Platform& platform, DeviceType types) {
    const auto name = detail::query_or<std::string>(platform.native(), CL_PLATFORM_NAME);
    std::vector<Device> result;
    try {
        detail::list_devices(platform, types, result);
    } catch (const Error& error) {
        detail::log(LogLevel::warn, {"platform \"", name, "\" is skipped: ", error.what()}, detail::LogTopic::machine);
    }
    return result;
}

CLEAT_INLINE std::vector<Device> devices(DeviceType types) {
    std::vector<Device> result;
    for (const Platform& platform : platforms())
        for (Device& device : devices(platform, types))
            result.push_back(std::move(device));
    return result;
}

} // namespace cleat::inline CLEAT_ABI
