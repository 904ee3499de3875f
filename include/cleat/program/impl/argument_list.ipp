#pragma once

#include <cleat/program/detail/launch/argument_list.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void ArgumentList::set(std::string_view name, std::shared_ptr<HeldArgument> held) {
    only_added = false;
    for (Entry& entry : entries)
        if (entry.name == name)
            return entry.held.swap(held);
    entries.push_back({std::string{name}, 0, std::move(held)});
}

CLEAT_INLINE void ArgumentList::set(std::size_t index, std::shared_ptr<HeldArgument> held) {
    only_added = false;
    for (Entry& entry : entries)
        if (!entry.name && entry.index == index)
            return entry.held.swap(held);
    entries.push_back({std::nullopt, index, std::move(held)});
}

CLEAT_INLINE void ArgumentList::add(std::shared_ptr<HeldArgument> held) {
    std::size_t next = 0;
    for (const Entry& entry : entries)
        next = entry.name ? next : (std::max)(next, saturating_add(entry.index, 1));
    entries.push_back({std::nullopt, next, std::move(held)});
}

/// Throws if the kernel has no such parameter.
inline std::size_t index_for(const KernelState& kernel, const ArgumentList::Entry& entry) {
    const std::vector<Parameter>& parameters = kernel.signature.parameters;
    if (!entry.name) {
        if (entry.index >= parameters.size())
            fail_launch(kernel, CL_INVALID_ARG_INDEX,
                        {"it has no parameter at index ", entry.index, ", counted from 0: ", describe(kernel)});
        return entry.index;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].name == *entry.name && !entry.name->empty())
            return index;
    const bool nameless = !parameters.empty() && parameters.front().name.empty();
    fail_launch(kernel, CL_INVALID_KERNEL_ARGS,
                {"it has no parameter \"", *entry.name,
                 "\": ", nameless ? "the driver gives no names, so set each by its index" : describe(kernel)});
}

CLEAT_INLINE LaunchArgumentList::LaunchArgumentList(const KernelState& kernel, const ArgumentList& list)
    : count_{kernel.signature.parameters.size()}, from_zero_{!list.only_added},
      many_(count_ > few_.size() ? count_ : 0), items_{many_.empty() ? few_.data() : many_.data()} {
    if (list.only_added && list.entries.size() != count_)
        fail_count(kernel, list.entries.size());
    const auto refuse = [&](std::size_t index, const char* reason) {
        fail(CL_INVALID_KERNEL_ARGS, {argument_subject(kernel.signature, index, true), ": ", reason});
    };
    std::fill_n(items_, count_, nullptr);
    for (const ArgumentList::Entry& entry : list.entries) {
        const std::size_t index = index_for(kernel, entry);
        if (items_[index])
            refuse(index, "it is set both by name and by index");
        items_[index] = &entry.held->for_launch(made_);
    }
    for (std::size_t index = 0; index < count_; ++index)
        if (!items_[index])
            refuse(index, "it is not set");
}

} // namespace cleat::inline CLEAT_ABI::detail
