#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/exit_order.hpp>
#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/build/splitting.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

CLEAT_INLINE bool has_kernel(const Built& built, std::string_view name) { return contains(built.kernel_names, name); }

CLEAT_INLINE std::string why_unsplit(const ProgramState& program, std::string_view kernel) {
    const std::lock_guard lock{program.mutex};
    if (program.unsplit.empty()) {
        Splitting splitting;
        if (program.linked.empty())
            splitting.read(program.input.text, text({program.input.options, " ", program.input.hidden}));
        for (const LinkedText& unit : program.linked)
            splitting.read(unit.text, unit.options);
        program.unsplit = splitting.reasons(program.kernel_names);
    }
    for (std::size_t index = 0; index < program.unsplit.size(); ++index)
        if (program.kernel_names[index] == kernel)
            return program.unsplit[index];
    return "the driver does not list it";
}

CLEAT_INLINE std::shared_ptr<ProgramState> assemble(BuildInput&& input, Built&& built,
                                                    std::vector<Signature>&& signatures,
                                                    const std::vector<std::string>& unsplit,
                                                    std::string_view cache_entry) {
    process().waits_since_build = 0;
    renew_exit_wait();
    auto program = share<ProgramState>();
    static_cast<Built&>(*program) = std::move(built);
    program->input = std::move(input);
    program->signatures = std::move(signatures);
    program->cache_entry = cache_entry;
    program->unsplit.resize(unsplit.empty() ? 0 : program->kernel_names.size(), "it was not saved with its program");
    for (std::size_t place = 0; place < program->unsplit.size(); ++place)
        for (std::size_t index = 0; index < unsplit.size(); ++index)
            if (program->kernel_names[place] == program->signatures.at(index).name)
                program->unsplit[place] = unsplit[index];
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
