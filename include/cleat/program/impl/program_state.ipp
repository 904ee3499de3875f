#pragma once

#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

CLEAT_INLINE std::shared_ptr<ProgramState> new_program_state(const Context& context, std::string_view options) {
    static_cast<void>(context.native());
    auto state = std::make_shared<ProgramState>();
    state->context = context;
    state->options = options;
    return state;
}

CLEAT_INLINE void take_program(ProgramState& state, Handle<cl_program> built) {
    state.kernel_names = split(query<CL_PROGRAM_KERNEL_NAMES>(built.get()), ';');
    state.handle = std::move(built);
}

CLEAT_INLINE bool has_kernel(const ProgramState& program, std::string_view name) {
    for (const std::string& candidate : program.kernel_names)
        if (candidate == name)
            return true;
    return false;
}

} // namespace cleat::inline CLEAT_ABI::detail
