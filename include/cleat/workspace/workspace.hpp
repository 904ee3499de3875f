/// \file
/// Devices, their context and queues, and kernels by name, set up in one line.
#pragma once

#include <cleat/program/kernel.hpp>
#include <cleat/select/best_device.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct WorkspaceState;

} // namespace detail

/// A context, a queue for each of its devices, and the kernels loaded so far. Copies share all of it, and many threads
/// may use it. The last copy to end waits for the work on its queues.
class Workspace : public detail::Shared<Workspace, detail::WorkspaceState> {
public:
    /// On the best device. Throws as `best_device` does.
    Workspace();

    /// On the best `device_count` devices of one platform, best first. Throws if no platform has so many that suit.
    explicit Workspace(const Requirements& need, Size device_count = 1, const QueueOptions& with = {});

    /// On this device, in a context of its own.
    explicit Workspace(const Device& on, const QueueOptions& with = {});

    /// On every device of an existing context, in its order.
    explicit Workspace(const Context& in, const QueueOptions& with = {});

    /// The context of all its devices.
    [[nodiscard]] Context context() const;
    /// The number of devices, which is that of queues.
    [[nodiscard]] std::size_t size() const;
    /// Its devices.
    [[nodiscard]] std::vector<Device> devices() const;
    /// Its queues, in the order of the devices.
    [[nodiscard]] std::vector<Queue> queues() const;
    /// One of its devices. Throws for an index past the end.
    [[nodiscard]] Device device(Size index = 0) const;

    /// The queue of one of its devices. Throws for an index past the end.
    [[nodiscard]] Queue queue(Size index = 0) const;

    /// Takes on the kernels of a program of its context, in place of any of the same names, and returns the program.
    /// If it throws, the kernels are as they were.
    Program load(const Program& program) const;

    /// Builds source for all its devices, and loads that. Blocks. Throws a `BuildError` with the compiler's log.
    Program load(Source source, std::string_view options = {}) const;

    /// The same, with more than the compiler's options.
    template <class = void> // so that `{}` still means no options
    Program load(Source source, const BuildOptions& with) const {
        return load(Program{context(), std::move(source), with});
    }

    /// Loads a file that `Program::save` wrote. Throws if it is damaged, or was saved for other devices.
    Program load_saved(const Path& file) const;

    /// Loads a driver's own binary, for every device. Throws where the driver refuses it.
    Program load_binary(Bytes binary, std::string_view options = {}) const;

    /// A loaded kernel. Throws, listing those there are, if none has this name.
    [[nodiscard]] Kernel kernel(std::string_view name) const;

    /// A loaded kernel, or an empty one, which is false.
    [[nodiscard]] Kernel find_kernel(std::string_view name) const;

    /// Whether a kernel of this name is loaded.
    [[nodiscard]] bool has_kernel(std::string_view name) const;

    /// The names of the loaded kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const;

    /// Sends the commands of every queue to its device, without waiting.
    void flush() const;

    /// Blocks until the commands of every queue are done. Then throws the first failure.
    void finish() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Workspace";

    [[noreturn]] CLEAT_COLD void fail_kernel(std::string_view name) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/workspace.ipp>
#endif
