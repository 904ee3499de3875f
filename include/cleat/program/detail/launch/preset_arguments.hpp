/// \file
/// Checks and sets a kernel's arguments for a launch that the user makes through the C interface.
#pragma once

#include <cleat/program/detail/launch/argument_list.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Copies of the arguments, and their stand-ins. It is a template so that only a file that uses it compiles it.
template <std::same_as<ArgumentList> List>
struct PresetArguments {
    PresetArguments(const KernelState& kernel, List&& given) : list{std::move(given)}, items{kernel, list} {}

    List list;
    LaunchArgumentList items;
};

/// The kernel keeps the list alive until its next call, because the driver does not retain arguments.
template <std::same_as<ArgumentList> List>
void preset_arguments(KernelState& kernel, List list) {
    const auto held = share<PresetArguments<List>>(kernel, std::move(list));
    Launcher::preset(kernel, held->items, held);
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/preset_arguments.ipp>
#endif
