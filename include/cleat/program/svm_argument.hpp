/// \file
/// Shared virtual memory as a kernel argument.
#pragma once

#include <cleat/memory/svm.hpp>
#include <cleat/program/basic_arguments.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

void set_svm(const ArgumentSlot& slot, const SvmState& memory);

} // namespace detail

/// \cond
template <class T>
struct KernelArgument<SvmBuffer<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "SvmBuffer"};

    static void before(Launch& launch, const ArgumentSlot& slot, const SvmBuffer<T>& memory) {
        if (!memory)
            slot.refuse("this SvmBuffer is empty: it was default-constructed, moved from or reset");
        launch.keep_alive(detail::Internals::shared_state(memory));
    }

    static void set(const ArgumentSlot& slot, const SvmBuffer<T>& memory) {
        detail::set_svm(slot, *detail::Internals::shared_state(memory));
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/svm_argument.ipp>
#endif
