/// \file
/// Builds a source, through the disk cache where that is safe.
#pragma once

#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
        seen_before ? std::move(entry.signatures) : with_resolved_types(input, read_signatures(input, built));
    auto program = assemble(std::move(input), std::move(built), std::move(signatures));

    if (slot && program->signatures.size() == program->kernel_names.size())
        std::move(slot).write(*program, seen_before);
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
