/// \file
/// What is known of a module.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct ModuleState {
    Context context;
    Handle<cl_program> handle;
    std::string log;
    std::vector<std::shared_ptr<ProgramState>> units; ///< Each compiled source in it.
    bool splittable = false;
};

std::string describe(const ModuleState& state);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/module_state.ipp>
#endif
