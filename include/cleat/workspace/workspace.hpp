/// \file
/// Devices, their context and queues, and kernels by name, set up in one line.
#pragma once

#include <cleat/program/kernel.hpp>
#include <cleat/select/best_device.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Finishes every queue even if one fails, then throws the first failure.
inline void finish_all(const std::vector<Queue>& queues) {
    std::exception_ptr failure;
    for (const auto step : {&Queue::flush, &Queue::finish}) { // all devices start before any is waited for
        for (const Queue& queue : queues) {
            try {
                (queue.*step)();
            } catch (const Error&) {
                failure = failure ? failure : std::current_exception();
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
    std::vector<Kernel> kernels; ///< Under the lock; no two share a name.

    /// A queue finishes only with its last copy, which the user may hold.
    CLEAT_COLD ~WorkspaceState() {
        try {
            if (!inside_callback && open_gates == 0)
                finish_all(queues);
            else
                for (const Queue& queue : queues)
                    queue.flush();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] Kernel* find(std::string_view name) {
        for (Kernel& kernel : kernels)
            if (Internals::state(kernel).signature.name == name)
                return &kernel;
        return nullptr;
    }
};

/// The best `count` devices of the best-ranked platform that has so many.
CLEAT_COLD inline std::vector<Device> best_of_one_platform(const Requirements& need, std::size_t count) {
    if (count == 0)
        fail(CL_INVALID_VALUE, {"a Workspace needs at least one device"});
    const std::vector<Device> all = devices();
    const std::vector<RankedDevice> ranking = ranking_of(verdicts(all, all, need, true));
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

/// A context, a queue for each of its devices, and the kernels loaded so far. Copies share all of it, and many threads
/// may use it. The last copy to end waits for the work on its queues.
class Workspace {
public:
    /// On the best device. Throws as `best_device` does.
    Workspace() : Workspace{Requirements{}} {}

    /// On the best `device_count` devices of one platform, best first. Throws if no platform has so many that suit.
    explicit Workspace(const Requirements& need, Size device_count = 1, const QueueOptions& with = {})
        : Workspace{Context{detail::best_of_one_platform(need, device_count)}, with} {}

    /// On this device, in a context of its own.
    explicit Workspace(const Device& on, const QueueOptions& with = {}) : Workspace{Context{on}, with} {}

    /// On every device of an existing context, in its order.
    CLEAT_COLD explicit Workspace(const Context& in, const QueueOptions& with = {})
        : state_{std::make_shared<detail::WorkspaceState>()} {
        state_->context = in;
        for (const Device& member : in.devices())
            state_->queues.emplace_back(in, member, with);
    }

    /// The context of all its devices.
    [[nodiscard]] Context context() const { return state().context; }
    /// The number of devices, which is that of queues.
    [[nodiscard]] std::size_t size() const { return state().queues.size(); }
    /// Its devices.
    [[nodiscard]] std::vector<Device> devices() const { return state().context.devices(); }
    /// Its queues, in the order of the devices.
    [[nodiscard]] std::vector<Queue> queues() const { return state().queues; }
    /// One of its devices. Throws for an index past the end.
    [[nodiscard]] Device device(Size index = 0) const { return queue(index).device(); }

    /// The queue of one of its devices. Throws for an index past the end.
    [[nodiscard]] Queue queue(Size index = 0) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE,
                         {"index ", std::size_t{index}, " is past the ", size(), " devices of the Workspace"});
        return state().queues[index];
    }

    /// Takes on the kernels of a program of its context, in place of any of the same names, and returns the program.
    /// If it throws, the kernels are as they were.
    CLEAT_COLD Program load(const Program& program) const {
        detail::WorkspaceState& own = state();
        if (program.context() != own.context)
            detail::fail(CL_INVALID_CONTEXT, {"cannot load a program of another context into a Workspace"});
        std::vector<Kernel> made;
        for (const std::string& name : program.kernel_names())
            made.emplace_back(program, name);
        const std::lock_guard lock{own.mutex};
        own.kernels.reserve(own.kernels.size() + made.size());
        for (Kernel& fresh : made) {
            if (Kernel* old = own.find(detail::Internals::state(fresh).signature.name))
                std::swap(*old, fresh);
            else
                own.kernels.push_back(std::move(fresh));
        }
        return program;
    }

    /// Builds source for all its devices, and loads that. Blocks. Throws a `BuildError` with the compiler's log.
    Program load(Source source, std::string_view options = {}) const {
        return load(Program{context(), std::move(source), options});
    }

    /// Loads a file that `Program::save` wrote. Throws if it is damaged, or was saved for other devices.
    Program load_saved(const Path& file) const { return load(Program::load(context(), file)); }

    /// Loads a driver's own binary, for every device. Throws where the driver refuses it.
    Program load_binary(Bytes binary, std::string_view options = {}) const {
        return load(Program::from_binary(context(), binary, options));
    }

    /// A loaded kernel. Throws, listing those there are, if none has this name.
    [[nodiscard]] Kernel kernel(std::string_view name) const {
        Kernel found = find_kernel(name);
        if (!found) [[unlikely]]
            fail_kernel(name);
        return found;
    }

    /// A loaded kernel, or an empty one, which is false.
    [[nodiscard]] Kernel find_kernel(std::string_view name) const {
        const std::lock_guard lock{state().mutex};
        const Kernel* found = state().find(name);
        return found ? *found : Kernel{};
    }

    /// Whether a kernel of this name is loaded.
    [[nodiscard]] bool has_kernel(std::string_view name) const { return static_cast<bool>(find_kernel(name)); }

    /// The names of the loaded kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const {
        const std::lock_guard lock{state().mutex};
        std::vector<std::string> names;
        for (const Kernel& loaded : state().kernels)
            names.push_back(loaded.name());
        return names;
    }

    /// Sends the commands of every queue to its device, without waiting.
    void flush() const {
        for (const Queue& each_queue : state().queues)
            each_queue.flush();
    }

    /// Blocks until the commands of every queue are done. Then throws the first failure.
    void finish() const { detail::finish_all(state().queues); }

    /// False when moved from or reset. Using such a workspace throws.
    explicit operator bool() const noexcept { return state_ != nullptr; }
    /// Lets go of the workspace.
    void reset() noexcept { state_.reset(); }
    /// Compares identity.
    friend bool operator==(const Workspace&, const Workspace&) = default;

private:
    [[nodiscard]] detail::WorkspaceState& state() const {
        if (!state_) [[unlikely]]
            detail::fail_empty("Workspace");
        return *state_;
    }

    [[noreturn]] CLEAT_COLD void fail_kernel(std::string_view name) const {
        const std::string names = detail::join(kernel_names(), ", ");
        detail::fail(CL_INVALID_KERNEL_NAME, {"the Workspace has no kernel \"", name,
                                              "\"; its kernels are: ", names.empty() ? "(none)" : names.c_str()});
    }

    std::shared_ptr<detail::WorkspaceState> state_;
};

} // namespace cleat::inline CLEAT_ABI
