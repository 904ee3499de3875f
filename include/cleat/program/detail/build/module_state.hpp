/// \file
/// What is known of a module.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One compiled source.
struct Unit {
    BuildInput input;
    Handle<cl_program> handle;
};

struct ModuleState {
    Context context;
    Handle<cl_program> handle;
    std::string log;
    std::vector<std::shared_ptr<const Unit>> units;
};

std::string describe(const ModuleState& state);
std::shared_ptr<ModuleState> module_of(Unit&& unit, std::string&& log);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/module_state.ipp>
#endif
