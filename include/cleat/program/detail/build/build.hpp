/// \file
/// Builds a source, through the disk cache where that is safe.
#pragma once

#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/program/detail/source/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Where binaries are slow, a larger program is only noted at its first build and stored at its second, so a source
/// that is being edited never pays.
constexpr bool binary_can_wait(const Quirks& quirks, std::size_t kernels) {
    return quirks.binaries_are_slow && kernels > 4;
}

CLEAT_SETUP inline bool has_binaries(const SavedProgram& program) {
    for (const SavedDevice& device : program.devices)
        if (device.binary.empty())
            return false;
    return !program.devices.empty();
}

/// Throws unless the driver takes the binaries and finds in them the kernels that were saved.
CLEAT_SETUP inline void restore(ProgramState& program, SavedProgram& saved) {
    take_program(program, program_from_binaries(program.context, saved.devices, program.flags));
    for (const Signature& signature : saved.signatures)
        if (!has_kernel(program, signature.name))
            fail(CL_INVALID_BINARY, {"the driver finds no kernel \"", signature.name, "\" in the binary"});
    program.log = std::move(saved.log);
    program.signatures = std::move(saved.signatures);
}

CLEAT_SETUP inline void store(ProgramState& program, CacheSlot& slot, bool seen_before) {
    try {
        if (seen_before || !binary_can_wait(quirks_of(program.context.devices().front()), program.kernel_names.size()))
            read_binaries(program.context, program.handle.get(), slot.wanted.devices);
        slot.wanted.log = program.log;
        slot.wanted.splittable = program.splittable;
        slot.wanted.signatures = std::vector<Signature>{program.signatures};
        slot.write();
    } catch (const Error& error) {
        log(LogLevel::warn, {"program cache: ", error.what()});
    }
}

/// Sets the text, flags and what follows from them.
CLEAT_SETUP inline void prepare(ProgramState& program, Source source, bool use_cache) {
    const std::string hidden = driver_flags();
    Expanded expanded = SourceAccess::data(source).expanded(program.options, hidden);
    program.recipe = std::move(source);
    program.source = std::move(expanded.text);
    program.flags = std::move(expanded.flags);
    program.splittable = may_split(expanded.traits);
    program.cacheable = use_cache && hidden.empty() && may_cache(expanded.traits);
    if (!may_cache(expanded.traits)) // a driver's own cache may look at the text and options alone
        append(program.flags, {" -DCLEAT_BUILD_STAMP=", std::chrono::system_clock::now().time_since_epoch().count()});
    if (use_cache && !program.cacheable)
        log(LogLevel::info,
            {"program cache: not used, as the build depends on ",
             hidden.empty() ? "the time, or on files that cleat cannot follow" : "a driver's variable:", hidden});
}

CLEAT_SETUP inline void build_source(ProgramState& program, Source source, bool use_cache) {
    prepare(program, std::move(source), use_cache);
    CacheSlot slot{program};
    SavedProgram entry = slot.read();
    try {
        if (has_binaries(entry)) {
            restore(program, entry);
            program.cache_entry = slot.path();
            return log(LogLevel::debug, {"program cache: loaded ", program.cache_entry});
        }
    } catch (const Error& error) {
        log(LogLevel::warn, {"program cache: ", slot.path(), " is rebuilt: ", error.what()});
    }

    Handle<cl_program> built = program_from_text(program.context, program.source);
    program.log = build(program.context, built.get(), program.source, program.flags);
    take_program(program, std::move(built));
    const bool seen_before = !entry.devices.empty();
    program.signatures = seen_before ? std::move(entry.signatures) : read_signatures(program);
    if (!seen_before)
        resolve_own_types(program, program.signatures);
    if (slot && program.signatures.size() == program.kernel_names.size())
        store(program, slot, seen_before);
}

} // namespace cleat::inline CLEAT_ABI::detail
