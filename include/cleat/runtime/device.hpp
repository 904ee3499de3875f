/// \file
/// OpenCL devices, and how to list them.
#pragma once

#include <cleat/core/extent.hpp>
#include <cleat/runtime/device_type.hpp>
#include <cleat/runtime/platform.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct DeviceState {
    Handle<cl_device_id> handle;
};

std::string describe(const DeviceState& state);

} // namespace detail

/// The resource that the compute units of each sub-device share, for `Device::partition_by_affinity`.
enum class Affinity : cl_device_affinity_domain {
    numa = CL_DEVICE_AFFINITY_DOMAIN_NUMA,
    l4_cache = CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE,
    l3_cache = CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE,
    l2_cache = CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE,
    l1_cache = CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE,
    next = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, ///< The largest domain by which the device can be split.
};

/// A GPU, a CPU, an accelerator, or a part of one. Each accessor queries the driver, and throws an `Error` if the query
/// fails.
///
/// \snippet runtime.cpp Device
class Device : public DriverObject<Device, cl_device_id, detail::DeviceState> {
public:
    /// Makes an empty `Device`, which converts to false.
    Device() = default;

    /// Returns the platform that the device belongs to.
    [[nodiscard]] Platform platform() const;
    /// Returns the driver's name for the device.
    [[nodiscard]] std::string name() const;
    /// Returns the name of the device's maker.
    [[nodiscard]] std::string vendor() const;
    /// Returns the device's type. A few devices, such as simulators, claim several types.
    [[nodiscard]] DeviceType type() const;
    /// Whether the device has any of these types.
    [[nodiscard]] bool is(DeviceType types) const;
    /// Returns the OpenCL version that the device supports.
    [[nodiscard]] Version version() const;
    /// Returns the highest version of OpenCL C that the compiler supports together with all earlier versions.
    [[nodiscard]] Version c_version() const;
    /// Returns all versions of OpenCL C that `-cl-std` accepts, from 1.2 upwards. A device may have 3.0 and lack 2.0.
    [[nodiscard]] std::vector<Version> c_versions() const;
    /// Returns the driver's own version, in the vendor's format.
    [[nodiscard]] std::string driver_version() const;
    /// Returns the names of the device's extensions.
    [[nodiscard]] std::vector<std::string> extensions() const;
    /// Whether the device has the extension with exactly this name.
    [[nodiscard]] bool has_extension(std::string_view extension) const;
    /// Whether the device can take work now.
    [[nodiscard]] bool available() const;
    /// Whether the device supports images.
    [[nodiscard]] bool has_images() const;
    /// Whether kernels can use `double`.
    [[nodiscard]] bool has_fp64() const;
    /// Whether kernels can use `long` and `ulong`, which only an embedded device may lack.
    [[nodiscard]] bool has_int64() const;
    /// Whether the device works in the host's memory, as CPUs and integrated GPUs do.
    [[nodiscard]] bool shares_host_memory() const;
    /// Returns the count of compute units, which are cores, SMs or CUs. Each runs work-groups independently.
    [[nodiscard]] std::size_t compute_units() const;
    /// Returns the highest clock that the driver reports, in MHz.
    [[nodiscard]] std::size_t clock_mhz() const;
    /// Returns the size of the global memory, in bytes.
    [[nodiscard]] std::uint64_t global_memory() const;
    /// Returns the size of one work-group's local memory, in bytes.
    [[nodiscard]] std::uint64_t local_memory() const;
    /// Returns the size of the largest possible buffer, in bytes.
    [[nodiscard]] std::uint64_t max_allocation() const;
    /// Returns the largest count of work-items in one work-group.
    [[nodiscard]] std::size_t max_group_size() const;

    /// Returns the device that this sub-device is a part of, or an empty `Device` if this is not a sub-device.
    [[nodiscard]] Device parent() const;

    /// Splits the device into as many sub-devices of `units` compute units as fit. Throws an `Error` if the device
    /// cannot be split in this way.
    [[nodiscard]] std::vector<Device> partition_equally(Size units) const;

    /// Returns one sub-device for each count of compute units. Throws an `Error` if the device cannot be split in this
    /// way.
    [[nodiscard]] std::vector<Device> partition_by_counts(const std::vector<Size>& counts) const;

    /// Returns one sub-device for each NUMA node or cache. Throws an `Error` if the device cannot be split in this way.
    [[nodiscard]] std::vector<Device> partition_by_affinity(Affinity domain) const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Device";
    static Device from_handle(detail::Handle<cl_device_id> handle);
    [[nodiscard]] cl_device_partition_property checked_units(std::size_t units) const;
    [[nodiscard]] std::vector<Device> partition(const cl_device_partition_property* scheme) const;
};

namespace detail {

/// Whether the entry points of `version` may be called for the device. The device and its platform must both have them.
bool supports(const Device& device, Version version);

/// Returns the top-level device that a sub-device is a part of, or `device` itself if it is not a sub-device.
cl_device_id root_of(cl_device_id device);

} // namespace detail

/// Returns a platform's devices that have any of these types. If the platform fails or has no device, logs a warning
/// and returns no devices.
[[nodiscard]] std::vector<Device> devices(const Platform& platform, DeviceType types = DeviceType::all);

/// Returns the devices of every platform that have any of these types, in the loader's order.
[[nodiscard]] std::vector<Device> devices(DeviceType types = DeviceType::all);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/device.ipp>
#endif
