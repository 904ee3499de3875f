/// \file
/// Contexts: the devices that share buffers, programs and events.
#pragma once

#include <cleat/runtime/detail/context_state.hpp>

namespace cleat::inline CLEAT_ABI {

/// An extra property for a new context, such as a vendor's.
struct ContextProperty {
    cl_context_properties name = 0;  ///< A `CL_CONTEXT_...` constant.
    cl_context_properties value = 0; ///< Its value.
};

/// One or several devices of a platform. What the driver reports about it goes to the log.
class Context : public DriverObject<Context, cl_context, detail::ContextState> {
public:
    Context() = default;

    /// A context on one device.
    explicit Context(const Device& device, const std::vector<ContextProperty>& properties = {});

    /// Throws unless the devices are of one platform, and of OpenCL 1.2 or later.
    explicit Context(const std::vector<Device>& members, const std::vector<ContextProperty>& properties = {});

    /// Its devices, in the order given.
    [[nodiscard]] const std::vector<Device>& devices() const&;
    /// A copy of the list, which outlives a temporary context.
    [[nodiscard]] std::vector<Device> devices() const&&;

    /// The platform of its devices.
    [[nodiscard]] Platform platform() const;

    /// Whether this is one of its devices.
    [[nodiscard]] bool contains(const Device& device) const;

    /// The bytes of the buffers, images and shared virtual memory that were made in it and still live, with pools' idle
    /// blocks and algorithms' scratch. What the driver adds, pinned host memory and adopted handles do not count.
    [[nodiscard]] std::size_t allocated_bytes() const;

    /// The context's one `T`, made as `T(context)` at first use and destroyed with the context.
    ///
    /// The constructor receives a second handle that does not own the slots. Whatever `T` keeps must be made from
    /// that handle, and it must keep no other `Queue`, or the context would never end. `T` does its own locking.
    template <std::constructible_from<const Context&> T>
    [[nodiscard]] T& slot() const {
        const auto make = [](const Context& inner) -> std::shared_ptr<void> {
            return detail::share<std::remove_cv_t<T>>(inner);
        };
        return *static_cast<T*>(find_slot(detail::slot_key<T>(), make));
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Context";
    static Context from_handle(detail::Handle<cl_context> handle);
    void add(Device device);
    void* find_slot(const detail::SlotKey& key, std::shared_ptr<void> (*make)(const Context&)) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/context.ipp>
#endif
