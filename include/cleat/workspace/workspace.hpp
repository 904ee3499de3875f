/// \file
/// Devices, their context and queues, and kernels by name, set up in one line.
#pragma once

#include <cleat/program/kernel.hpp>
#include <cleat/select/best_device.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct WorkspaceState;

} // namespace detail

/// A context, a queue for each of its devices, and the kernels loaded so far. Copies of a `Workspace` share all of
/// these, and many threads may use them. Destroying the last copy blocks until the commands of its queues are done.
///
/// \snippet workspace.cpp Workspace
class Workspace : public SharedObject<Workspace, detail::WorkspaceState> {
public:
    /// Creates a workspace on the best device. Throws as `best_device` does.
    Workspace();

    /// Creates a workspace on the best `device_count` devices of one platform, best first. Throws if no platform has
    /// that many suitable devices.
    explicit Workspace(const Requirements& need, Size device_count = 1, const QueueOptions& with = {});

    /// Creates a workspace on this device, with a new context.
    explicit Workspace(const Device& on, const QueueOptions& with = {});

    /// Creates a workspace on every device of an existing context, in the context's order.
    explicit Workspace(const Context& in, const QueueOptions& with = {});

    /// The context that holds the workspace's devices.
    [[nodiscard]] Context context() const;
    /// The number of devices, which is also the number of queues.
    [[nodiscard]] std::size_t size() const;
    /// The workspace's devices.
    [[nodiscard]] std::vector<Device> devices() const;
    /// The workspace's queues, in the order of the devices.
    [[nodiscard]] std::vector<Queue> queues() const;
    /// Returns the device at `index`. Throws for an index past the end.
    [[nodiscard]] Device device(Size index = 0) const;

    /// Returns the queue of the device at `index`. Throws for an index past the end.
    [[nodiscard]] Queue queue(Size index = 0) const;

    /// Loads a program's kernels, replacing any loaded kernels of the same names, and returns the program. Throws if
    /// the program belongs to another context. If the call throws, the loaded kernels are unchanged.
    Program load(const Program& program) const;

    /// Builds the source for all devices, loads its kernels, and returns the program. Blocks during the build. Throws a
    /// `BuildError` with the compiler's log if the build fails.
    Program load(Source source, std::string_view options = {}) const;

    /// Builds the source with these `BuildOptions`, loads its kernels, and returns the program. Blocks during the
    /// build.
    template <class = void> // so that `{}` still means no options
    Program load(Source source, const BuildOptions& with) const {
        return load(Program{context(), std::move(source), with});
    }

    /// Loads the kernels of a file that `Program::save` wrote, and returns the program. Throws if the file is damaged,
    /// or was saved for other devices.
    Program load_saved(const Path& file) const;

    /// Loads the kernels of a driver's own binary for every device, and returns the program. Throws if the driver
    /// refuses the binary.
    Program load_binary(Bytes binary, std::string_view options = {}) const;

    /// Returns the loaded kernel of this name. If there is none, throws an error that lists the loaded kernels.
    [[nodiscard]] Kernel kernel(std::string_view name) const;

    /// Returns the loaded kernel of this name, or an empty `Kernel`, which converts to false.
    [[nodiscard]] Kernel find_kernel(std::string_view name) const;

    /// Whether a kernel of this name is loaded.
    [[nodiscard]] bool has_kernel(std::string_view name) const;

    /// The names of the loaded kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const;

    /// Sends the commands of every queue to its device, without waiting.
    void flush() const;

    /// Blocks until the commands of every queue are done, even if a queue fails. Then throws the first failure.
    void finish() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Workspace";
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/workspace.ipp>
#endif
