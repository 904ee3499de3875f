/// \file
/// Contexts: the devices that share buffers, programs and events.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// What commands need to know of a device, read once.
struct DeviceLimits {
    std::uint64_t max_allocation = 0;
    std::uint64_t local_memory = 0;
    std::size_t max_group_size = 0;
    Size3 max_group_extent{1, 1, 1};
    std::size_t alignment = 1; ///< Of a sub-buffer's origin, in bytes.
    std::size_t compute_units = 1;
    bool is_cpu = false;
    bool shares_host_memory = false;
    bool nvidia_driver = false;
};

CLEAT_COLD inline DeviceLimits read_limits(const Device& device) {
    DeviceLimits limits{.max_allocation = device.max_allocation(),
                        .local_memory = device.local_memory(),
                        .max_group_size = device.max_group_size(),
                        .alignment = (device.info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() + 7) / 8,
                        .compute_units = device.compute_units(),
                        .is_cpu = device.is(DeviceType::cpu),
                        .shares_host_memory = device.shares_host_memory(),
                        .nvidia_driver = is_nvidia(device.platform())};
    const std::vector<std::size_t> extent = device.info<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    for (std::size_t axis = 0; axis < extent.size() && axis < 3; ++axis)
        limits.max_group_extent[axis] = extent[axis];
    return limits;
}

struct ContextState {
    static constexpr const char* class_name = "Context";
    struct Slot {
        const void* key;
        std::shared_ptr<void> value;
    };

    std::vector<Device> devices;
    Handle<cl_context> handle;
    std::uint64_t max_allocation = 0; ///< The largest among the devices, as the specification has it.
    std::mutex slot_mutex;
    std::vector<Slot> slot_values;
};

CLEAT_COLD inline std::string describe(const ContextState& state) {
    std::string out = "Context on ";
    for (const Device& device : state.devices)
        append(out, {&device == state.devices.data() ? "" : ", ", device.name()});
    return out;
}

template <class T>
inline char slot_key = 0;

inline void CL_CALLBACK log_driver_message(const char* message, const void*, std::size_t, void*) {
    log(LogLevel::warn, {"the driver reports: ", message ? message : ""});
}

} // namespace detail

/// An extra property for a new context, such as a vendor's.
struct ContextProperty {
    cl_context_properties name = 0;  ///< A `CL_CONTEXT_...` constant.
    cl_context_properties value = 0; ///< Its value.
};

/// One or several devices of a platform. What the driver reports about it goes to the log.
class Context : public detail::Object<Context, cl_context, detail::ContextState> {
public:
    Context() = default;

    /// A context on one device.
    explicit Context(const Device& device, const std::vector<ContextProperty>& properties = {})
        : Context{std::vector<Device>{device}, properties} {}

    /// Throws unless the devices are of one platform, and of OpenCL 1.2 or later.
    CLEAT_COLD explicit Context(const std::vector<Device>& members,
                                const std::vector<ContextProperty>& properties = {}) {
        if (members.empty())
            detail::fail(CL_INVALID_VALUE, {"a Context needs at least one device"});
        const Platform first = members.front().platform();
        state_ = std::make_shared<detail::ContextState>();
        std::vector<cl_device_id> raw;
        for (const Device& member : members) {
            if (member.platform() != first)
                detail::fail(CL_INVALID_DEVICE, {"the devices of a Context must be of one platform: got ", first.name(),
                                                 " and ", member.platform().name()});
            if (!detail::supports(member, {1, 2}))
                detail::fail(CL_INVALID_DEVICE, {member.name(), " is older than OpenCL 1.2, which cleat needs"});
            if (!contains(member)) {
                add(member);
                raw.push_back(member.native());
            }
        }
        std::vector<cl_context_properties> list(2 * properties.size() + 3);
        std::size_t used = 0;
        list[used++] = CL_CONTEXT_PLATFORM;
        list[used++] = reinterpret_cast<cl_context_properties>(first.native());
        for (const ContextProperty& property : properties) {
            if (property.name != CL_CONTEXT_PLATFORM) {
                list[used++] = property.name;
                list[used++] = property.value;
            }
        }
        cl_int code = CL_SUCCESS;
        cl_context made = detail::api::clCreateContext(list.data(), static_cast<cl_uint>(raw.size()), raw.data(),
                                                       detail::log_driver_message, nullptr, &code);
        if (code != CL_SUCCESS)
            detail::fail(code, {"cannot create a ", detail::describe(*state_)});
        state_->handle = detail::Handle{made};
    }

    /// Its devices, in the order given.
    [[nodiscard]] const std::vector<Device>& devices() const& { return state().devices; }
    /// A copy of the list, which outlives a temporary context.
    [[nodiscard]] std::vector<Device> devices() const&& { return state().devices; }

    /// The platform of its devices.
    [[nodiscard]] Platform platform() const { return devices().front().platform(); }

    /// Whether this is one of its devices.
    [[nodiscard]] bool contains(const Device& device) const {
        for (const Device& member : devices())
            if (member == device)
                return true;
        return false;
    }

    /// The context's one `T`, made as `T(context)` at first use and destroyed with the context.
    ///
    /// The constructor receives a second handle that does not own the slots. Whatever `T` keeps must be made from
    /// that handle, and it must keep no other `Queue`, or the context would never end. `T` does its own locking.
    template <std::constructible_from<const Context&> T>
    [[nodiscard]] T& slot() const {
        const auto make = [](const Context& inner) -> std::shared_ptr<void> { return std::make_shared<T>(inner); };
        return *static_cast<T*>(find_slot(&detail::slot_key<T>, make));
    }

private:
    friend detail::Internals;
    CLEAT_COLD static Context from_handle(detail::Handle<cl_context> handle) {
        Context context;
        context.state_ = std::make_shared<detail::ContextState>();
        context.state_->handle = std::move(handle);
        for (cl_device_id raw : context.info<CL_CONTEXT_DEVICES>())
            context.add(Device::retain(raw));
        return context;
    }

    void add(Device device) {
        if (const std::uint64_t limit = device.max_allocation(); limit > state_->max_allocation)
            state_->max_allocation = limit;
        state_->devices.push_back(std::move(device));
    }

    void* find_slot(const void* key, std::shared_ptr<void> (*make)(const Context&)) const {
        detail::ContextState& own = state();
        const std::lock_guard lock{own.slot_mutex};
        for (const auto& entry : own.slot_values)
            if (entry.key == key)
                return entry.value.get();
        Context inner;
        inner.state_ = std::make_shared<detail::ContextState>();
        inner.state_->handle = detail::Handle<cl_context>::retain(native());
        for (const Device& member : own.devices)
            inner.add(member);
        own.slot_values.push_back({key, make(inner)});
        return own.slot_values.back().value.get();
    }
};

} // namespace cleat::inline CLEAT_ABI
