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
    [[nodiscard]] Platform platform() const;
    /// The name that the driver gives it.
    [[nodiscard]] std::string name() const;
    /// Who made it.
    [[nodiscard]] std::string vendor() const;
    /// Its kind. A few devices, such as simulators, claim several.
    [[nodiscard]] DeviceType type() const;
    /// Whether it is of any of these kinds.
    [[nodiscard]] bool is(DeviceType types) const;
    /// The OpenCL version that it supports.
    [[nodiscard]] Version version() const;
    /// The highest version of OpenCL C that its compiler supports along with all before it.
    [[nodiscard]] Version c_version() const;
    /// All versions of OpenCL C that `-cl-std` takes, from 1.2 upwards. A device may have 3.0 and lack 2.0.
    [[nodiscard]] std::vector<Version> c_versions() const;
    /// The driver's own version, in the vendor's format.
    [[nodiscard]] std::string driver_version() const;
    /// The names of its extensions.
    [[nodiscard]] std::vector<std::string> extensions() const;
    /// Compares whole names.
    [[nodiscard]] bool has_extension(std::string_view extension) const;
    /// Whether it can take work now.
    [[nodiscard]] bool available() const;
    /// Whether it supports images.
    [[nodiscard]] bool has_images() const;
    /// Whether kernels can use `double`.
    [[nodiscard]] bool has_fp64() const;
    /// Whether kernels can use `long` and `ulong`, which only an embedded device may lack.
    [[nodiscard]] bool has_int64() const;
    /// Whether it works in the host's memory, as CPUs and integrated GPUs do.
    [[nodiscard]] bool shares_host_memory() const;
    /// How many work-groups it can place side by side: cores, SMs or CUs.
    [[nodiscard]] std::size_t compute_units() const;
    /// The highest clock that it reports.
    [[nodiscard]] std::size_t clock_mhz() const;
    /// Its memory, in bytes.
    [[nodiscard]] std::uint64_t global_memory() const;
    /// The local memory of one work-group, in bytes.
    [[nodiscard]] std::uint64_t local_memory() const;
    /// The largest buffer, in bytes.
    [[nodiscard]] std::uint64_t max_allocation() const;
    /// The most work-items in one work-group.
    [[nodiscard]] std::size_t max_group_size() const;

    /// The device that this sub-device is a part of; empty for a whole device.
    [[nodiscard]] Device parent() const;

    /// As many sub-devices of `units` compute units each as fit. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_equally(Size units) const;

    /// One sub-device for each count of compute units. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_by_counts(const std::vector<Size>& counts) const;

    /// One sub-device for each NUMA node or cache. Throws where the device cannot be split so.
    [[nodiscard]] std::vector<Device> partition_by_affinity(Affinity domain) const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Device";
    static Device from_handle(detail::Handle<cl_device_id> handle);
    [[nodiscard]] cl_device_partition_property checked_units(std::size_t units) const;
    [[nodiscard]] std::vector<Device> partition(const cl_device_partition_property* scheme) const;
};

namespace detail {

/// Whether the entry points of this version may be called for the device. Both it and its platform must have them.
bool supports(const Device& device, Version version);

/// The whole device that it is a part of, or itself.
cl_device_id root_of(cl_device_id device);

} // namespace detail

/// A platform's devices of any of these kinds. A platform that fails or has no device is logged, and gives none.
[[nodiscard]] std::vector<Device> devices(const Platform& platform, DeviceType types = DeviceType::all);

/// The devices of any of these kinds on every platform, in the loader's order.
[[nodiscard]] std::vector<Device> devices(DeviceType types = DeviceType::all);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/device.ipp>
#endif
