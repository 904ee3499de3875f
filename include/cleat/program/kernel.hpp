/// \file
/// Kernels, whose arguments are checked at each launch.
#pragma once

// First, so that a compiler's messages about it show a short chain of includes.
#include <cleat/program/program.hpp>

#include <cleat/program/arguments.hpp>
#include <cleat/program/bound_kernel.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a work-group divides into sub-groups.
struct SubGroups {
    std::size_t size = 0;  ///< The most work-items in one.
    std::size_t count = 0; ///< How many there are in the work-group.
};

/// One kernel of a program. Many threads may launch it at once.
class Kernel : public DriverObject<Kernel, cl_kernel, detail::KernelState> {
public:
    Kernel() = default;

    /// Throws, listing the program's kernels, if it has none of this name.
    Kernel(const Program& from, std::string_view named);

    /// Enqueues the kernel over a range, and with `queue.async(...)` returns its `Event`.
    /// Throws if the range or an argument does not suit it. A range of zero runs nothing.
    template <QueueOrAsync On, class... Args>
    auto operator()(const On& on, const Range& range, const Args&... arguments) const {
        static_assert(!detail::is_async<On> || !(detail::PlainOnly<detail::Referent<Args>> || ...),
                      "cleat: an asynchronous launch must own its host memory: pass std::move(container), or "
                      "cleat::borrow(range) and keep the range alive until the launch is done");
        if constexpr (detail::check_argument_types<Args...>())
            return detail::Launcher::run(on, state(), range, sizeof...(Args),
                                         detail::LaunchArgument<detail::Referent<Args>>{arguments}...);
    }

    /// The same with a list that was built at run time.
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

    /// The kernel with a range and copies of its arguments, to launch as `bound(queue)`.
    template <class... Args>
    [[nodiscard]] BoundKernel<Kernel, Args...> bind(const Range& range, Args... arguments) const {
        static_cast<void>(state());
        return {*this, range, std::move(arguments)...};
    }

    /// The same with `std::ref(range)`, which each launch reads anew.
    template <std::convertible_to<Range> R, class... Args>
    [[nodiscard]] BoundKernel<Kernel, Args...> bind(std::reference_wrapper<R> range, Args... arguments) const {
        static_cast<void>(state());
        return {*this, range, std::move(arguments)...};
    }

    /// Its name in the source.
    [[nodiscard]] std::string name() const;
    /// Its name and parameters.
    [[nodiscard]] Signature signature() const;
    /// The program that it comes from.
    [[nodiscard]] Program program() const;
    /// The context that it belongs to.
    [[nodiscard]] Context context() const;

    using DriverObject::info;
    /// A work-group query for one device, such as `info<CL_KERNEL_PRIVATE_MEM_SIZE>(device)`.
    template <cl_uint Name>
    [[nodiscard]] auto info(const Device& device) const {
        const std::lock_guard lock{state().mutex}; // the local memory depends on the arguments
        return detail::query<Name>(detail::OnDevice<cl_kernel>{native(), device.native()});
    }

    /// The largest work-group that the driver promises for this kernel on the device.
    [[nodiscard]] std::size_t max_group_size(const Device& device) const;

    /// Work-group sizes should be multiples of this.
    [[nodiscard]] std::size_t preferred_group_multiple(const Device& device) const;

    /// The size that its `reqd_work_group_size` attribute gives, which a range without a group then takes.
    [[nodiscard]] std::optional<Extent> required_group() const;

    /// How a work-group of this size divides on the device. Throws where the device has no sub-groups.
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
