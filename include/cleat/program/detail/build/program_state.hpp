/// \file
/// What is known of a program.
#pragma once

#include <cleat/program/detail/cache/saved_program.hpp>
#include <cleat/program/source.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What was found on comparing a host struct with the program's own of that name.
struct LayoutVerdict {
    const StructInfo* host;
    std::string fault;
};

struct ProgramState : SavedProgram {
    Context context;
    Handle<cl_program> handle;
    std::string flags; ///< The options as the driver got them.
    std::vector<std::string> kernel_names;
    bool cacheable = false;
    std::string cache_entry; ///< The file that it came from, if any.

    // To build anew: a source, or IL and the function that takes it.
    Source recipe;
    std::string il;
    Handle<cl_program> (*from_il)(const Context&, std::string_view) = nullptr;

    std::mutex layout_mutex;
    std::vector<LayoutVerdict> layouts;
};

std::string describe(const ProgramState& state);
std::shared_ptr<ProgramState> new_program_state(const Context& context, std::string_view options);
void take_program(ProgramState& state, Handle<cl_program> built);
bool has_kernel(const ProgramState& program, std::string_view name);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/program_state.ipp>
#endif
