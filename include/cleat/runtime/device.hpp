/// \file
/// OpenCL devices, and how to list them.
#pragma once

#include <cleat/core/extent.hpp>
#include <cleat/runtime/device_type.hpp>
#include <cleat/runtime/platform.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct DeviceState {
    static constexpr const char* class_name = "Device";
    Handle<cl_device_id> handle;
};

CLEAT_COLD inline std::string describe(const DeviceState& state) { return query<CL_DEVICE_NAME>(state.handle.get()); }

} // namespace detail

/// What the sub-devices made by `Device::partition_by_affinity` each share.
enum class Affinity : cl_device_affinity_domain {
    numa = CL_DEVICE_AFFINITY_DOMAIN_NUMA,
    l4_cache = CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE,
    l3_cache = CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE,
    l2_cache = CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE,
    l1_cache = CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE,
    next = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, ///< The first of these along which the device splits.
};

/// A GPU, a CPU, an accelerator, or a part of one. Each accessor asks the driver.
class Device : public detail::Object<Device, cl_device_id, detail::DeviceState> {
public:
    Device() = default;

    /// The driver that presents it.
    [[nodiscard]] Platform platform() const { return Platform::adopt(info<CL_DEVICE_PLATFORM>()); }
    /// The name that the driver gives it.
    [[nodiscard]] std::string name() const { return info<CL_DEVICE_NAME>(); }
    /// Who made it.
    [[nodiscard]] std::string vendor() const { return info<CL_DEVICE_VENDOR>(); }
    /// Its kind. A few devices, such as simulators, claim several.
    [[nodiscard]] DeviceType type() const { return static_cast<DeviceType>(info<CL_DEVICE_TYPE>()) & DeviceType::all; }
    /// Whether it is of any of these kinds.
    [[nodiscard]] bool is(DeviceType types) const { return (type() & types) != DeviceType{}; }
    /// The OpenCL version that it supports.
    [[nodiscard]] Version version() const { return Version::parse(info<CL_DEVICE_VERSION>()); }
    /// The version of OpenCL C that its compiler fully supports.
    [[nodiscard]] Version c_version() const { return Version::parse(info<CL_DEVICE_OPENCL_C_VERSION>()); }
    /// The driver's own version, in the vendor's format.
    [[nodiscard]] std::string driver_version() const { return info<CL_DRIVER_VERSION>(); }
    /// The names of its extensions.
    [[nodiscard]] std::vector<std::string> extensions() const {
        return detail::split(info<CL_DEVICE_EXTENSIONS>(), ' ');
    }
    /// Compares whole names.
    [[nodiscard]] bool has_extension(std::string_view extension) const {
        return detail::has_word(info<CL_DEVICE_EXTENSIONS>(), extension);
    }
    /// Whether it can take work now.
    [[nodiscard]] bool available() const { return info<CL_DEVICE_AVAILABLE>(); }
    /// Whether it supports images.
    [[nodiscard]] bool has_images() const { return info<CL_DEVICE_IMAGE_SUPPORT>(); }
    /// Whether kernels can use `double`.
    [[nodiscard]] bool has_fp64() const {
        return detail::try_query<cl_bitfield>(native(), CL_DEVICE_DOUBLE_FP_CONFIG).value_or(0) != 0 ||
               has_extension("cl_khr_fp64");
    }
    /// Whether it works in the host's memory, as CPUs and integrated GPUs do.
    [[nodiscard]] bool shares_host_memory() const {
        return is(DeviceType::cpu) || detail::try_query<bool>(native(), CL_DEVICE_HOST_UNIFIED_MEMORY).value_or(false);
    }
    /// How many work-groups it can place side by side: cores, SMs or CUs.
    [[nodiscard]] std::size_t compute_units() const { return info<CL_DEVICE_MAX_COMPUTE_UNITS>(); }
    /// The highest clock that it reports.
    [[nodiscard]] std::size_t clock_mhz() const { return info<CL_DEVICE_MAX_CLOCK_FREQUENCY>(); }
    /// Its memory, in bytes.
    [[nodiscard]] std::uint64_t global_memory() const { return info<CL_DEVICE_GLOBAL_MEM_SIZE>(); }
    /// The local memory of one work-group, in bytes.
    [[nodiscard]] std::uint64_t local_memory() const { return info<CL_DEVICE_LOCAL_MEM_SIZE>(); }
    /// The largest buffer, in bytes.
    [[nodiscard]] std::uint64_t max_allocation() const { return info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); }
    /// The most work-items in one work-group.
    [[nodiscard]] std::size_t max_group_size() const { return info<CL_DEVICE_MAX_WORK_GROUP_SIZE>(); }

    /// The device that this sub-device is a part of; empty for a whole device.
    [[nodiscard]] Device parent() const { return retain(info<CL_DEVICE_PARENT_DEVICE>()); }

    /// As many sub-devices of `units` compute units each as fit. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_equally(Size units) const {
        return partition({CL_DEVICE_PARTITION_EQUALLY, checked_units(units), 0});
    }

    /// One sub-device for each count of compute units. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_by_counts(const std::vector<Size>& counts) const {
        std::vector<cl_device_partition_property> scheme{CL_DEVICE_PARTITION_BY_COUNTS};
        for (const Size units : counts)
            scheme.push_back(checked_units(units));
        scheme.insert(scheme.end(), {CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0});
        return partition(scheme);
    }

    /// One sub-device for each NUMA node or cache. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_by_affinity(Affinity domain) const {
        return partition(
            {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, static_cast<cl_device_partition_property>(domain), 0});
    }

private:
    friend detail::Internals;
    static Device from_handle(detail::Handle<cl_device_id> handle) {
        Device device;
        device.state_ = std::make_shared<detail::DeviceState>();
        device.state_->handle = std::move(handle);
        return device;
    }

    [[nodiscard]] cl_device_partition_property checked_units(std::size_t units) const {
        if (units == 0 || units > compute_units())
            detail::fail(CL_INVALID_DEVICE_PARTITION_COUNT,
                         {"cannot make a sub-device of ", units, " compute units: ", name(), " has ", compute_units()});
        return static_cast<cl_device_partition_property>(units);
    }

    [[nodiscard]] std::vector<Device> partition(const std::vector<cl_device_partition_property>& scheme) const {
        std::vector<cl_device_id> found;
        const cl_int code = detail::enumerate(found, [&](cl_uint size, cl_device_id* list, cl_uint* count) {
            return detail::api::clCreateSubDevices(native(), scheme.data(), size, list, count);
        });
        if (code != CL_SUCCESS)
            detail::fail(code, {"cannot split ", name(), " (", compute_units(), " compute units) in this way"});
        std::vector<Device> parts;
        parts.reserve(found.size());
        for (cl_device_id raw : found)
            parts.push_back(adopt(raw));
        return parts;
    }
};

namespace detail {

/// Whether the entry points of this version may be called for the device. Both it and its platform must have them.
inline bool supports(const Device& device, Version version) {
    return device.version() >= version && device.platform().version() >= version;
}

CLEAT_COLD inline void list_devices(const Platform& platform, DeviceType types, std::vector<Device>& result) {
    // Drivers disagree on combined types, so all are listed and filtered here. "All" leaves custom devices out.
    bool any = false;
    for (const cl_device_type kind : {cl_device_type{CL_DEVICE_TYPE_ALL}, cl_device_type{CL_DEVICE_TYPE_CUSTOM}}) {
        std::vector<cl_device_id> found;
        std::unique_lock lock{enumeration_mutex()};
        const cl_int code = enumerate(found, [&](cl_uint size, cl_device_id* list, cl_uint* count) {
            return api::clGetDeviceIDs(platform.native(), kind, size, list, count);
        });
        lock.unlock();
        if (code != CL_SUCCESS && code != CL_DEVICE_NOT_FOUND && kind == CL_DEVICE_TYPE_ALL)
            fail(code, {"cannot list its devices"});
        for (std::size_t index = 0; code == CL_SUCCESS && index < found.size(); ++index) {
            any = true;
            Device device = Internals::from_handle<Device>(Handle<cl_device_id>::uncounted(found[index]));
            bool listed = false;
            for (const Device& earlier : result)
                listed = listed || earlier == device;
            try {
                if (!listed && device.is(types))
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

/// A platform's devices of any of these kinds. A platform that fails or has no device is logged, and gives none.
[[nodiscard]] CLEAT_COLD inline std::vector<Device> devices(const Platform& platform,
                                                            DeviceType types = DeviceType::all) {
    const auto name = detail::try_query<std::string>(platform.native(), CL_PLATFORM_NAME);
    std::vector<Device> result;
    try {
        detail::list_devices(platform, types, result);
    } catch (const Error& error) {
        detail::log(LogLevel::warn, {"platform \"", name ? name->c_str() : "", "\" is skipped: ", error.what()});
    }
    return result;
}

/// The devices of any of these kinds on every platform, in the loader's order.
[[nodiscard]] CLEAT_COLD inline std::vector<Device> devices(DeviceType types = DeviceType::all) {
    std::vector<Device> result;
    for (const Platform& platform : platforms())
        for (Device& device : devices(platform, types))
            result.push_back(std::move(device));
    return result;
}

} // namespace cleat::inline CLEAT_ABI
