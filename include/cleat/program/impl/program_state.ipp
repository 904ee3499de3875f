#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/build/range_names.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

CLEAT_INLINE bool has_kernel(const Built& built, std::string_view name) { return contains(built.kernel_names, name); }

/// Looks a kernel up in `program.unsplit`. The caller holds `program.mutex`.
CLEAT_SETUP inline std::string_view known_reason(const ProgramState& program, std::string_view kernel) {
    for (std::size_t index = 0; index < program.unsplit.size(); ++index)
        if (program.kernel_names[index] == kernel)
            return program.unsplit[index];
    return "the driver does not list it";
}

CLEAT_INLINE std::string why_unsplit(const ProgramState& program, std::string_view kernel) {
    const std::lock_guard lock{program.mutex};
    if (program.unsplit.empty() && program.linked.texts.empty())
        program.unsplit = find_unsplit({{program.input.text}, {program.input.all_options()}}, program.kernel_names);
    else if (program.unsplit.empty())
        program.unsplit = find_unsplit(program.linked, program.kernel_names);
    return text({known_reason(program, kernel)});
}

CLEAT_INLINE bool splits_for_sure(const ProgramState& program, std::string_view kernel) {
    const std::lock_guard lock{program.mutex};
    if (!program.unsplit.empty())
        return known_reason(program, kernel).empty();
    if (!program.may_show_range.has_value())
        program.may_show_range.emplace(program.input.text.empty() ||
                                       may_show_range(program.input.text, program.input.all_options()));
    return !*program.may_show_range;
}

CLEAT_INLINE std::shared_ptr<ProgramState> assemble(BuildInput&& input, Built&& built,
                                                    std::vector<Signature>&& signatures, std::string_view cache_entry) {
    process().waits_since_build = 0;
    renew_exit_wait();
    auto program = share<ProgramState>();
    static_cast<Built&>(*program) = std::move(built);
    program->input = std::move(input);
    program->signatures = std::move(signatures);
    program->cache_entry = cache_entry;
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
