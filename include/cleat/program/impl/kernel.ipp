#pragma once

#include <cleat/program/detail/build/create_kernel.hpp>
#include <cleat/program/detail/check/checked_launch.hpp>
#include <cleat/program/detail/launch/null_pointer.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_SETUP inline void make_room_for_launch(MemoryRecovery& recovery, const KernelState& kernel,
                                             const QueueState& queue, std::size_t wanted) {
    recovery.make_room(queue.context, CL_MEM_OBJECT_ALLOCATION_FAILURE, wanted,
                       text({"kernel \"", kernel.signature.name, "\": cannot launch it on ", queue.device.name()}));
}

inline const LaunchFunctions* launch_functions() {
    static constexpr LaunchFunctions functions{CheckedLaunch::enqueue, keep_for_launches, use_of_pointer,
                                               make_room_for_launch};
    return &functions;
}

} // namespace detail

CLEAT_INLINE Kernel::Kernel(const Program& from, std::string_view named) {
    Signature declared;
    auto handle = detail::create_kernel(detail::Internals::state(from), named, declared);
    state_ = detail::new_kernel_state(from, std::move(handle), std::move(declared));
    state_->functions = detail::launch_functions();
}

CLEAT_INLINE std::string Kernel::name() const { return state().signature.name; }

CLEAT_INLINE Signature Kernel::signature() const { return state().signature; }

CLEAT_INLINE Program Kernel::program() const { return state().program; }

CLEAT_INLINE Context Kernel::context() const { return state().program.context(); }

CLEAT_INLINE std::size_t Kernel::max_group_size(const Device& device) const {
    return info<CL_KERNEL_WORK_GROUP_SIZE>(device);
}

CLEAT_INLINE std::size_t Kernel::preferred_group_multiple(const Device& device) const {
    return info<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device);
}

CLEAT_INLINE std::optional<Extent> Kernel::required_group() const {
    const detail::Size3& group = state().required_group;
    return group[0] != 0 ? std::optional{Extent{group[0], group[1], group[2]}} : std::nullopt;
}

CLEAT_INLINE Kernel Kernel::from_handle(detail::Handle<cl_kernel> handle) {
    const Program from = Program::retain(detail::query<CL_KERNEL_PROGRAM>(handle.get()));
    Signature declared = detail::signature_of(detail::Internals::state(from), handle.get());
    const auto own = detail::new_kernel_state(from, std::move(handle), std::move(declared));
    own->functions = detail::launch_functions();
    // The local memory size that the driver reports may include local arguments that were set earlier.
    for (const Parameter& parameter : own->signature.parameters)
        for (detail::KernelLimits& limits : own->limits)
            if (parameter.kind == ParameterKind::local || parameter.kind == ParameterKind::unknown)
                limits.local_memory = 0;
    return detail::Internals::wrap<Kernel>(own);
}

CLEAT_INLINE SubGroups Kernel::sub_groups(const Device& device, const Extent& group,
                                          decltype(detail::api::clGetKernelSubGroupInfo) call) const {
    using namespace detail::later;
    auto* get = call;
    if (!detail::supports(device, {2, 1}) || device.info<device_max_num_sub_groups>() == 0) {
        // Before OpenCL 2.1, an extension provides the same function.
        void* const extension = device.has_extension("cl_khr_subgroups") || device.has_extension("cl_intel_subgroups")
                                    ? detail::api::clGetExtensionFunctionAddressForPlatform(
                                          device.platform().native(), "clGetKernelSubGroupInfoKHR")
                                    : nullptr;
        if (!extension)
            detail::fail(CL_INVALID_OPERATION,
                         {device.name(), " lacks the sub-groups of OpenCL 2.1 and of cl_khr_subgroups"});
        get = reinterpret_cast<decltype(get)>(extension);
    }
    const auto ask = [&](cl_uint query) {
        std::size_t answer = 0;
        detail::check(get(native(), device.native(), query, group.dimensions() * sizeof(std::size_t),
                          group.values().data(), sizeof answer, &answer, nullptr),
                      "query a kernel's sub-groups");
        return answer;
    };
    return {ask(kernel_max_sub_group_size_for_ndrange), ask(kernel_sub_group_count_for_ndrange)};
}

} // namespace cleat::inline CLEAT_ABI
