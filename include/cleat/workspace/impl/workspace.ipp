#pragma once

#include <cleat/workspace/workspace.hpp>

#include <exception>
#include <list>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Flushes every queue, so that all devices start before any is waited for, and then calls `finish` on every queue.
/// Carries on after a failure, and throws the first failure at the end.
inline void finish_all(const std::vector<Queue>& queues, void (*finish)(const Queue&)) {
    std::exception_ptr failure;
    for (const bool flushed : {false, true}) {
        for (const Queue& queue : queues) {
            try {
                if (flushed)
                    finish(queue);
                else
                    queue.flush();
            } catch (const Error&) {
                if (!failure)
                    failure = std::current_exception();
            }
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

struct WorkspaceState {
    Context context;
    std::vector<Queue> queues;
    std::mutex mutex;
    std::list<Kernel> kernels; ///< Guarded by `mutex`. No two kernels share a name.

    /// Waits for the queues, because a queue itself waits only when its last copy is destroyed, and the user may hold
    /// a copy. A cancelled command is not reported here, so that such a copy can still report it.
    CLEAT_SETUP ~WorkspaceState() {
        try {
            if (process().forked)
                return;
            finish_all(queues, [](const Queue& queue) {
                if (const QueueState& own = Internals::state(queue); own.may_finish())
                    check(own.finish(), "finish a queue");
            });
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    /// Returns the kernel of this name, or null. The caller holds `mutex`.
    [[nodiscard]] Kernel* find(std::string_view name) {
        for (Kernel& kernel : kernels)
            if (Internals::state(kernel).signature.name == name)
                return &kernel;
        return nullptr;
    }
};

/// Returns the best `count` devices of the best-ranked platform that has that many suitable devices.
CLEAT_SETUP inline std::vector<Device> best_of_one_platform(const Requirements& need, std::size_t count) {
    if (count == 0)
        fail(CL_INVALID_VALUE, {"a Workspace needs at least one device"});
    const std::vector<RankedDevice> ranking = rank_among(nullptr, need, true);
    std::string suitable;
    for (const RankedDevice& first : ranking) {
        std::vector<Device> chosen;
        for (const RankedDevice& other : ranking)
            if (chosen.size() < count && other.device.platform() == first.device.platform())
                chosen.push_back(other.device);
        if (chosen.size() == count)
            return chosen;
        append(suitable, {"\n  ", first.facts.title(), " [", first.facts.platform, "]"});
    }
    fail(CL_DEVICE_NOT_FOUND,
         {"a Workspace needs ", count, " devices of one platform, and the only suitable ones are:", suitable});
}

} // namespace detail

CLEAT_INLINE Workspace::Workspace() : Workspace{Requirements{}} {}

CLEAT_INLINE Workspace::Workspace(const Requirements& need, Size device_count, const QueueOptions& with)
    : Workspace{Context{detail::best_of_one_platform(need, device_count)}, with} {}

CLEAT_INLINE Workspace::Workspace(const Device& on, const QueueOptions& with) : Workspace{Context{on}, with} {}

CLEAT_INLINE Workspace::Workspace(const Context& in, const QueueOptions& with) {
    state_ = detail::share<detail::WorkspaceState>();
    state_->context = in;
    for (const Device& member : in.devices())
        state_->queues.emplace_back(in, member, with);
}

CLEAT_INLINE Context Workspace::context() const { return state().context; }

CLEAT_INLINE std::size_t Workspace::size() const { return state().queues.size(); }

CLEAT_INLINE std::vector<Device> Workspace::devices() const { return state().context.devices(); }

CLEAT_INLINE std::vector<Queue> Workspace::queues() const { return state().queues; }

CLEAT_INLINE Device Workspace::device(Size index) const { return queue(index).device(); }

CLEAT_INLINE Queue Workspace::queue(Size index) const {
    if (index >= size()) [[unlikely]]
        detail::fail(CL_INVALID_VALUE,
                     {"index ", std::size_t{index}, " is past the ", size(), " devices of the Workspace"});
    return state().queues[index];
}

CLEAT_INLINE Program Workspace::load(const Program& program) const {
    detail::WorkspaceState& own = state();
    if (program.context() != own.context)
        detail::fail(CL_INVALID_CONTEXT, {"cannot load a program of another context into a Workspace, even on the same "
                                          "device: build the program in workspace.context()"});
    std::list<Kernel> made, replaced; // the replaced kernels are destroyed after the lock is released
    for (const std::string& name : program.kernel_names())
        made.emplace_back(program, name);
    const std::lock_guard lock{own.mutex};
    while (!made.empty()) {
        Kernel* const old = own.find(detail::Internals::state(made.front()).signature.name);
        if (old)
            std::swap(*old, made.front());
        std::list<Kernel>& to = old ? replaced : own.kernels;
        to.splice(to.end(), made, made.begin());
    }
    return program;
}

CLEAT_INLINE Program Workspace::load(Source source, std::string_view options) const {
    return load(Program{context(), std::move(source), options});
}

CLEAT_INLINE Program Workspace::load_saved(const Path& file) const { return load(Program::load(context(), file)); }

CLEAT_INLINE Program Workspace::load_binary(Bytes binary, std::string_view options) const {
    return load(Program::from_binary(context(), binary, options));
}

CLEAT_INLINE Kernel Workspace::kernel(std::string_view name) const {
    if (Kernel found = find_kernel(name))
        return found;
    const std::string names = detail::join(kernel_names(), ", ");
    detail::fail(CL_INVALID_KERNEL_NAME, {"the Workspace has no kernel \"", name,
                                          "\"; its kernels are: ", names.empty() ? "(none)" : names.c_str(),
                                          "; a function is loaded only if it is declared as \"kernel void\""});
}

CLEAT_INLINE Kernel Workspace::find_kernel(std::string_view name) const {
    const std::lock_guard lock{state().mutex};
    const Kernel* found = state().find(name);
    return found ? *found : Kernel{};
}

CLEAT_INLINE bool Workspace::has_kernel(std::string_view name) const { return static_cast<bool>(find_kernel(name)); }

CLEAT_INLINE std::vector<std::string> Workspace::kernel_names() const {
    const std::lock_guard lock{state().mutex};
    std::vector<std::string> names;
    for (const Kernel& loaded : state().kernels)
        names.push_back(loaded.name());
    return names;
}

CLEAT_INLINE void Workspace::flush() const {
    for (const Queue& each_queue : state().queues)
        each_queue.flush();
}

CLEAT_INLINE void Workspace::finish() const {
    detail::finish_all(state().queues, [](const Queue& each_queue) { each_queue.finish(); });
}

} // namespace cleat::inline CLEAT_ABI
