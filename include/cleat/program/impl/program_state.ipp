#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/exit_order.hpp>
#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

CLEAT_INLINE bool has_kernel(const Built& built, std::string_view name) { return contains(built.kernel_names, name); }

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
