/// \file
/// The state of a `Module`.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// One compiled source.
struct Unit {
    BuildInput input;
    Handle<cl_program> handle;
};

struct ModuleState {
    Context context;
    Handle<cl_program> handle{};
    std::string log{};
    std::list<Unit> units{}; ///< The sources that the module was compiled or linked from.
    /// All the texts and options that the module is made from, as its cache entry's source. Empty if it is not cached.
    std::string cache_inputs{};
    std::string cache_entry{}; ///< The cache file that the module was loaded from, if any.
};

inline std::string describe(const ModuleState& state) { return text({"Module of ", state.units.size(), " sources"}); }

} // namespace cleat::inline CLEAT_ABI::detail
