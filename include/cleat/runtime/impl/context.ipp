#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/os/environment.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_INLINE CheckMode check_mode(CheckOptions* options) {
    const std::string_view given = environment("CLEAT_CHECK");
    if (trim(given).empty() || trim(given) == "0")
        return CheckMode::off;
    CheckMode mode = CheckMode::bounds;
    CheckOptions found;
    for (const std::string& item : split(given, ',')) {
        const std::string word = lower_case(item);
        const std::string names = word.starts_with("skip=") ? join(split(item.c_str() + 5, '+'), " ") : "";
        if (word == "nan")
            mode = CheckMode::nan;
        else if (word == "warn")
            found.warns = true;
        else if (!names.empty())
            append(found.skipped, {" ", names});
        else if (word != "1")
            fail(CL_INVALID_VALUE, {"CLEAT_CHECK is \"", given, "\", and must be 0, 1 or nan, ",
                                    "or a list such as nan,warn,skip=first_kernel+second_kernel"});
    }
    if (options)
        *options = std::move(found);
    return mode;
}

CLEAT_INLINE std::string describe(const ContextState& state) {
    std::string out = "Context on ";
    for (const Device& device : state.devices)
        append(out, {&device == state.devices.data() ? "" : ", ", device.name()});
    return out;
}

CLEAT_SETUP inline std::shared_ptr<ContextMemory> memory_of(cl_context context) {
    return shared_by_context<ContextMemory>(context, "memory");
}

inline void CL_CALLBACK log_driver_message(const char* message, const void*, std::size_t, void*) {
    log(LogLevel::warn, {"the driver reports: ", message ? message : ""});
}

} // namespace detail

CLEAT_INLINE Context::Context(const Device& device, const std::vector<ContextProperty>& properties)
    : Context{std::vector<Device>{device}, properties} {}

CLEAT_INLINE Context::Context(const std::vector<Device>& members, const std::vector<ContextProperty>& properties) {
    detail::check_driver_usable();
    if (members.empty())
        detail::fail(CL_INVALID_VALUE, {"a Context needs at least one device"});
    const Platform first = members.front().platform();
    state_ = detail::share<detail::ContextState>();
    state_->check = detail::check_mode(&state_->check_options);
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
    state_->memory = detail::memory_of(made);
}

CLEAT_INLINE const std::vector<Device>& Context::devices() const& { return state().devices; }

CLEAT_INLINE std::vector<Device> Context::devices() const&& { return state().devices; }

CLEAT_INLINE Platform Context::platform() const { return devices().front().platform(); }

CLEAT_INLINE bool Context::contains(const Device& device) const { return detail::contains(devices(), device); }

CLEAT_INLINE std::size_t Context::allocated_bytes() const { return state().memory->total; }

CLEAT_INLINE void Context::set_memory_handler(detail::MemoryHandler handler) const {
    detail::ContextMemory& memory = *state().memory;
    const std::lock_guard lock{memory.mutex};
    memory.handler.function.swap(handler.function); // so the old function is destroyed with no lock held
    memory.handler.call = handler.call;
}

CLEAT_INLINE Context Context::from_handle(detail::Handle<cl_context> handle) {
    static_cast<void>(detail::process()); // from now on, a fork is noticed
    Context context;
    context.state_ = detail::share<detail::ContextState>();
    context.state_->handle = std::move(handle);
    context.state_->memory = detail::memory_of(context.native());
    context.state_->check = detail::check_mode(&context.state_->check_options);
    for (cl_device_id raw : context.info<CL_CONTEXT_DEVICES>())
        context.add(Device::retain(raw));
    return context;
}

CLEAT_INLINE void Context::add(Device device) {
    if (const std::uint64_t limit = device.max_allocation(); limit > state_->max_allocation)
        state_->max_allocation = limit;
    if (state_->devices.empty())
        state_->quirks = detail::quirks_of(device);
    state_->devices.push_back(std::move(device));
}

CLEAT_INLINE void* Context::find_slot(const detail::SlotKey& key, std::shared_ptr<void> (*make)(const Context&)) const {
    detail::ContextState& own = state();
    const std::lock_guard lock{own.slot_mutex};
    for (const auto& entry : own.slot_values)
        if (entry.key == key)
            return entry.value.get();
    Context inner;
    inner.state_ = detail::share<detail::ContextState>();
    inner.state_->handle = detail::Handle<cl_context>::retain(native());
    inner.state_->check = own.check;
    inner.state_->memory = own.memory;
    inner.state_->check_options = own.check_options;
    for (const Device& member : own.devices)
        inner.add(member);
    const detail::NoBlockingRecovery under_lock{*own.memory};
    own.slot_values.push_back({key, make(inner)});
    return own.slot_values.back().value.get();
}

} // namespace cleat::inline CLEAT_ABI
