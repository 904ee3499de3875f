/// \file
/// Contexts: the devices that share buffers, programs and events.
#pragma once

#include <cleat/runtime/detail/context_state.hpp>

namespace cleat::inline CLEAT_ABI {

/// An extra property for a new context, such as a vendor's.
struct ContextProperty {
    cl_context_properties name = 0;  ///< A `CL_CONTEXT_...` constant.
    cl_context_properties value = 0; ///< The property's value.
};

/// One or several devices of a platform, which share buffers, programs and events. Errors that the driver reports about
/// the context go to the log.
///
/// \snippet runtime.cpp Context
class Context : public DriverObject<Context, cl_context, detail::ContextState> {
public:
    /// Makes an empty `Context`, which converts to false.
    Context() = default;

    /// Makes a context on one device. Throws an `Error` if the device is older than OpenCL 1.2.
    explicit Context(const Device& device, const std::vector<ContextProperty>& properties = {});

    /// Makes a context on several devices. Throws an `Error` unless the devices belong to one platform and have OpenCL
    /// 1.2 or later.
    explicit Context(const std::vector<Device>& members, const std::vector<ContextProperty>& properties = {});

    /// Returns the context's devices, in the order in which they were given.
    [[nodiscard]] const std::vector<Device>& devices() const&;
    /// Returns a copy of the list of devices, so that the list outlives a temporary context.
    [[nodiscard]] std::vector<Device> devices() const&&;

    /// Returns the platform that the context's devices belong to.
    [[nodiscard]] Platform platform() const;

    /// Whether `device` is one of the context's devices.
    [[nodiscard]] bool contains(const Device& device) const;

    /// Returns the total size, in bytes, of the context's buffers, images and shared virtual memory that still exist.
    /// The total includes the idle blocks of pools and the scratch memory of algorithms. It excludes the driver's own
    /// overhead, pinned host memory and adopted handles.
    [[nodiscard]] std::size_t allocated_bytes() const;

    /// Sets the function that is asked for room when an allocation fails, and replaces any earlier function. Before the
    /// first call, cleat waits for the context's queues and frees idle pool blocks and scratch memory.
    /// `handler(bytes)` is told how much memory is wanted, and returns true to have the allocation tried again. If it
    /// returns false, the call that needed the memory throws an `Error`.
    ///
    /// The handler runs on the thread of that call, with no lock of cleat's held. It may enqueue commands and destroy
    /// buffers, but must leave alone the objects that were passed to the call. If it holds a copy of any object of this
    /// context, the context is never destroyed, so capture by reference.
    ///
    /// \snippet memory.cpp on_out_of_memory
    template <class Handler>
    requires std::is_invocable_r_v<bool, Handler&, std::size_t>
    void on_out_of_memory(Handler handler) const {
        set_memory_handler({detail::share_untyped<Handler>(std::move(handler)),
                            [](void* own, std::size_t bytes) -> bool { return (*static_cast<Handler*>(own))(bytes); }});
    }

    /// Removes the function that `on_out_of_memory` has set, if there is one.
    void on_out_of_memory(std::nullptr_t) const { set_memory_handler({}); }

    /// Returns the context's single instance of `T`. The instance is made as `T(context)` at the first call, and is
    /// destroyed with the context.
    ///
    /// The constructor of `T` receives a second `Context` for the same handle, which does not own the slots. Every
    /// object that `T` keeps must be made from that second `Context`, including any `Queue`. Otherwise the context
    /// would own itself and never be destroyed. If threads share the instance, `T` must do its own locking.
    template <std::constructible_from<const Context&> T>
    [[nodiscard]] T& slot() const {
        return *static_cast<T*>(
            find_slot(detail::slot_key<T>(), detail::share_untyped<std::remove_cv_t<T>, const Context&>));
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Context";
    static Context from_handle(detail::Handle<cl_context> handle);
    void add(Device device);
    void set_memory_handler(detail::MemoryHandler handler) const;
    void* find_slot(const detail::SlotKey& key, std::shared_ptr<void> (*make)(const Context&)) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/context.ipp>
#endif
