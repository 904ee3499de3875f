/// \file
/// A build is a line of values, each a function of those before it:
///
///     Source -> BuildInput -> Built -> signatures -> ProgramState
#pragma once

#include <cleat/program/detail/build/unsplit.hpp>
#include <cleat/program/signature.hpp>
#include <cleat/program/source.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// `clCreateProgramWithIL`, which only a program that uses it may refer to.
using CreateWithIl = std::remove_const_t<decltype(api::clCreateProgramWithIL)>;

/// What the driver is given, and what follows from that.
struct BuildInput {
    Context context;
    std::string options{};  ///< As the user gave them.
    std::string flags{};    ///< As the driver gets them.
    std::string text{};     ///< The expanded source; empty where there is none.
    std::string portable{}; ///< The text to save, if it differs: with the includes that macros name left as they are.
    std::string hidden{};   ///< The options that the driver takes from its variables.
    bool cacheable = false;

    // To build anew: a source, or IL and the call that takes it.
    Source recipe{};
    std::string il{};
    CreateWithIl from_il = nullptr;
};

/// What the driver made of it.
struct Built {
    Handle<cl_program> handle;
    std::string log{};
    std::vector<std::string> kernel_names{};
};

/// What was found on comparing a host struct with the program's own of that name.
struct LayoutVerdict {
    const StructInfo* host;
    std::string fault;
};

class KernelTuning;

struct ProgramState : Built {
    BuildInput input;
    std::vector<Signature> signatures; ///< Empty where each is read only with its kernel.
    std::string cache_entry;           ///< The file that it came from, if any.

    std::vector<UnitText> linked; ///< What it was linked from, if it was.

    mutable std::mutex mutex;                 ///< For what follows, which is found when it is first needed.
    mutable std::vector<std::string> unsplit; ///< For each of `kernel_names`; see `why_unsplit`.
    mutable std::vector<LayoutVerdict> layouts;
    mutable std::vector<std::pair<std::string, std::shared_ptr<KernelTuning>>> tunings; ///< By kernel.
};

std::string describe(const ProgramState& state);
bool has_kernel(const Built& built, std::string_view name);

/// Why `each` must run the kernel in one launch, as far as its code says; empty if it may be split.
std::string why_unsplit(const ProgramState& program, std::string_view kernel, FindUnsplit find = find_unsplit);

/// Whether that is known to be empty, with no search.
bool splits_for_sure(const ProgramState& program, std::string_view kernel);

/// The end of the line.
std::shared_ptr<ProgramState> assemble(BuildInput&& input, Built&& built, std::vector<Signature>&& signatures = {},
                                       std::string_view cache_entry = {});

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/program_state.ipp>
#endif
