/// \file
/// The state of a `Program`. A build computes a series of values, each from the values before it:
///
///     Source -> BuildInput -> Built -> signatures -> ProgramState
#pragma once

#include <cleat/program/detail/build/unsplit.hpp>
#include <cleat/program/signature.hpp>
#include <cleat/program/source.hpp>
#include <cleat/runtime/context.hpp>

#include <list>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

/// The type of `clCreateProgramWithIL`. It is passed as a pointer, so that only an application that uses SPIR-V links
/// to it.
using CreateWithIl = std::remove_const_t<decltype(api::clCreateProgramWithIL)>;

/// The input of a build.
struct BuildInput {
    Context context;
    std::string options{};      ///< The options as the user gave them.
    std::string flags{};        ///< The options as the driver gets them.
    std::string text{};         ///< The expanded source; empty where there is none.
    std::string text_to_save{}; ///< The text without the files that macros name; empty if it equals `text`.
    std::string hidden{};       ///< The options that the driver takes from environment variables.
    bool cacheable = false;

    // `rebuild` starts from the source, or from the IL and the function that takes IL.
    Source source{};
    std::string il{};
    CreateWithIl from_il = nullptr;

    bool is_adopted = false; ///< Other code built the program, perhaps without argument information.

    /// The user's options, followed by the options that the driver takes from environment variables.
    [[nodiscard]] std::string all_options() const { return detail::text({options, " ", hidden}); }
};

/// The driver's result of a build.
struct Built {
    Handle<cl_program> handle;
    std::string log{};
    std::vector<std::string> kernel_names{};
};

/// The result of a check of the struct that a kernel's parameter has.
struct LayoutVerdict {
    const StructInfo* host; ///< The struct that it was compared with; null for the check of its packing.
    std::string kernel, type_name;
    std::string fault; ///< Empty if the check passed, or could not be made.
};

class KernelTuning;

struct NamedTuning {
    std::string kernel;
    std::shared_ptr<KernelTuning> tuning;
};

struct ProgramState : Built {
    BuildInput input;
    std::vector<Signature> signatures; ///< Empty if each signature is read only when its kernel is created.
    std::string cache_entry;           ///< The cache file that the program was loaded from, if any.

    UnitTexts linked; ///< For a linked program, the sources of its modules.

    mutable std::mutex mutex;                   ///< Guards the members below, each of which is computed on first use.
    mutable std::vector<std::string> unsplit;   ///< The result of `why_unsplit` for each of `kernel_names`.
    mutable std::optional<bool> may_show_range; ///< Whether any part of the source or the options may show the range.
    mutable std::list<LayoutVerdict> layouts;
    mutable std::vector<NamedTuning> tunings;
};

std::string describe(const ProgramState& state);
bool has_kernel(const Built& built, std::string_view name);

/// Returns why the kernel's code makes `each` run it in one launch, or an empty string if it may be split.
std::string why_unsplit(const ProgramState& program, std::string_view kernel);

/// Returns true only if `why_unsplit` would return an empty string. It does not use `find_unsplit`, so it may return
/// false for a kernel that can be split.
bool splits_for_sure(const ProgramState& program, std::string_view kernel);

/// Makes the state of a program from the results of its build.
std::shared_ptr<ProgramState> assemble(BuildInput&& input, Built&& built, std::vector<Signature>&& signatures = {},
                                       std::string_view cache_entry = {});

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/program_state.ipp>
#endif
