/// \file
/// Kernels, whose arguments are checked at each launch.
#pragma once

// First, so that a compiler's messages about it show a short chain of includes.
#include <cleat/program/program.hpp>

#include <cleat/program/arguments.hpp>
#include <cleat/program/bound_kernel.hpp>
#include <cleat/program/detail/launch/preset_arguments.hpp>
#include <cleat/program/each.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a work-group divides into sub-groups.
struct SubGroups {
    std::size_t size = 0;  ///< The largest count of work-items in one sub-group.
    std::size_t count = 0; ///< The count of sub-groups in the work-group.
};

/// One kernel of a program. Many threads may launch it at once.
///
/// \snippet program.cpp Kernel
class Kernel : public DriverObject<Kernel, cl_kernel, detail::KernelState> {
public:
    /// Makes an empty `Kernel`, which converts to false.
    Kernel() = default;

    /// Finds the kernel of this name in a program. If there is no such kernel, throws an `Error` that lists the
    /// program's kernels.
    Kernel(const Program& from, std::string_view named);

    /// Enqueues the kernel over a range. Returns nothing, or with `queue.async(...)` the launch's `Event`. Throws an
    /// `Error` if the range or an argument does not suit the kernel. An empty range runs nothing.
    template <QueueOrAsync On, class... Args>
    auto operator()(const On& on, const Range& range, const Args&... arguments) const {
        static_assert(!detail::is_async<On> || !(detail::PlainOnly<detail::Referent<Args>> || ...),
                      "cleat: an asynchronous launch must own its host memory: pass std::move(container), or "
                      "cleat::borrow(range) and keep the range alive until the launch is done");
        if constexpr (detail::check_argument_types<Args...>())
            return detail::Launcher::run(on, state(), range, sizeof...(Args),
                                         detail::LaunchArgument<detail::Referent<Args>>{arguments}...);
    }

    /// Enqueues the kernel over a range, with an argument list that was built at run time. Returns nothing, or with
    /// `queue.async(...)` the launch's `Event`. Throws an `Error` if the range or an argument does not suit the kernel.
    template <QueueOrAsync On>
    auto operator()(const On& on, const Range& range, const Arguments& arguments) const {
        return detail::Launcher::run(on, state(), range, arguments.size(),
                                     detail::LaunchArgumentList{state(), arguments.list_});
    }

    /// \cond
    CLEAT_MISUSE_HINT(
        "a launch takes a queue, a Range of integers and the arguments: write kernel(queue, n, arguments...)",
        class = void)
    void operator()(...) const = delete;
    /// \endcond

    /// Returns the kernel together with a range and copies of the arguments. `bound(queue)` launches the result.
    template <class... Args>
    [[nodiscard]] BoundKernel<Kernel, Args...> bind(const Range& range, Args... arguments) const {
        static_cast<void>(state());
        return {*this, range, std::move(arguments)...};
    }

    /// Returns the kernel together with `std::ref(range)` and copies of the arguments. Each launch reads the range
    /// again, so the range must outlive the result.
    template <std::convertible_to<Range> R, class... Args>
    [[nodiscard]] BoundKernel<Kernel, Args...> bind(std::reference_wrapper<R> range, Args... arguments) const {
        static_cast<void>(state());
        return {*this, range, std::move(arguments)...};
    }

    /// Checks, converts and sets the arguments as a launch does, for code that enqueues `native()` itself. Throws an
    /// `Error` if an argument does not suit the kernel. The kernel keeps copies of the arguments until the next call.
    ///
    /// Any launch of this kernel through cleat, from any thread, replaces the arguments. An argument that cleat must
    /// follow through the launch, such as an `Array` or `in(range)`, does not compile.
    ///
    /// \snippet program.cpp set_arguments
    template <class... Args>
    void set_arguments(const Args&... arguments) const {
        static_assert(!(detail::FollowsLaunch<detail::Referent<Args>> || ...),
                      "cleat: set_arguments cannot take an Array, in(), out(), inout() or another argument that cleat "
                      "must follow through the launch: pass a Buffer, such as the one that Array::with_buffer lends");
        Arguments list;
        (list.add(arguments), ...);
        detail::preset_arguments(state(), std::move(list.list_));
    }

    /// Checks and sets an argument list that was built at run time, as the other `set_arguments` does.
    template <std::same_as<Arguments> List>
    void set_arguments(const List& arguments) const {
        detail::preset_arguments(state(), arguments.list_);
    }

    /// Returns the kernel's name in the source.
    [[nodiscard]] std::string name() const;
    /// Returns the kernel's name and parameters.
    [[nodiscard]] Signature signature() const;
    /// Returns the program that contains the kernel.
    [[nodiscard]] Program program() const;
    /// Returns the context that the kernel belongs to.
    [[nodiscard]] Context context() const;

    using DriverObject::info;
    /// Returns the answer to a work-group query for one device, such as `info<CL_KERNEL_PRIVATE_MEM_SIZE>(device)`. The
    /// result has the type that OpenCL gives for the query.
    template <cl_uint Name>
    [[nodiscard]] auto info(const Device& device) const {
        const std::lock_guard lock{state().mutex}; // the local memory depends on the arguments
        return detail::query<Name>(detail::OnDevice<cl_kernel>{native(), device.native()});
    }

    /// Returns the largest work-group size that the driver promises for this kernel on the device.
    [[nodiscard]] std::size_t max_group_size(const Device& device) const;

    /// Returns the number that work-group sizes should be a multiple of, for speed on the device.
    [[nodiscard]] std::size_t preferred_group_multiple(const Device& device) const;

    /// Returns the size in the kernel's `reqd_work_group_size` attribute, if it has that attribute. A range that gives
    /// no work-group size is launched with this size.
    [[nodiscard]] std::optional<Extent> required_group() const;

    /// Returns how a work-group of this size divides into sub-groups on the device. Throws an `Error` if the device has
    /// no sub-groups.
    [[nodiscard]] SubGroups sub_groups(const Device& device, const Extent& group) const {
        return sub_groups(device, group, detail::api::clGetKernelSubGroupInfo);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Kernel";
    static Kernel from_handle(detail::Handle<cl_kernel> handle);
    [[nodiscard]] SubGroups sub_groups(const Device& device, const Extent& group,
                                       decltype(detail::api::clGetKernelSubGroupInfo) call) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/kernel.ipp>
#endif
