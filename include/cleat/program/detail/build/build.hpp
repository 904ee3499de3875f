/// \file
/// Builds a source, through the disk cache where that is safe.
#pragma once

#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Where binaries are slow, a larger program is only noted at its first build and stored at its second, so a source
/// that is being edited never pays.
constexpr bool binary_can_wait(const Quirks& quirks, std::size_t kernels) {
    return quirks.binaries_are_slow && kernels > 4;
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> build_source(BuildInput&& input) {
    CacheSlot slot{input};
    SavedProgram entry = slot.read();
    if (has_binaries(entry.devices)) {
        const std::string path = slot.path();
        try {
            Built restored = restore(input, entry);
            log(LogLevel::debug, {"program cache: loaded ", path});
            return assemble(std::move(input), std::move(restored), std::move(entry.signatures), path);
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", path, " is rebuilt: ", error.what()});
        }
    }

    Built built = build_text(input);
    const bool seen_before = !entry.devices.empty();
    std::vector<Signature> signatures =
        seen_before ? std::move(entry.signatures) : with_own_types(input, read_signatures(input, built));
    auto program = assemble(std::move(input), std::move(built), std::move(signatures));

    if (const std::size_t kernels = program->kernel_names.size(); slot && program->signatures.size() == kernels)
        std::move(slot).write(
            *program, seen_before || !binary_can_wait(quirks_of(program->input.context.devices().front()), kernels));
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
