/// \file
/// Builds a source, through the disk cache where that is safe.
#pragma once

#include <cleat/program/cache.hpp>
#include <cleat/program/program_state.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI::detail {

/// PoCL compiles every kernel when asked for a binary, each at up to half the cost of the build itself. A larger
/// program is only noted at its first build and stored at its second, so a source that is being edited never pays.
constexpr bool binary_can_wait(std::string_view platform, std::size_t kernels) {
    return platform == "Portable Computing Language" && kernels > 4;
}

/// The place in the cache of one source, options and list of devices.
class CacheSlot {
public:
    /// `more` is text after the program's own.
    CLEAT_COLD explicit CacheSlot(const ProgramState& program, std::string_view more = {})
        : cache_{program.cacheable ? Cache::from_environment() : Cache{}} {
        if (cache_.folder.empty())
            return;
        wanted.source = text({program.source, more});
        wanted.options = program.options;
        try {
            wanted.devices = identify_devices(program.context);
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: not used, as ", error.what()});
            cache_.folder.clear();
        }
        for (SavedDevice& device : wanted.devices) {
            if (device.name.empty() || device.driver.empty())
                cache_.folder.clear();
            // Another cleat may read signatures differently.
            append(device.details,
                   {"\ncleat ", CLEAT_VERSION_MAJOR, ".", CLEAT_VERSION_MINOR, ".", CLEAT_VERSION_PATCH});
        }
        inputs_ = build_inputs(wanted);
        key_ = checksum(inputs_);
    }

    explicit operator bool() const { return !cache_.folder.empty(); }
    [[nodiscard]] std::string path() const { return cache_.path_of(key_); }

    /// An entry holds all that it was built from, so a clash of hashes is only a miss. No devices means a miss.
    [[nodiscard]] CLEAT_COLD SavedProgram read() const {
        try {
            if (const std::string bytes = *this ? cache_.read(key_) : std::string{}; !bytes.empty())
                if (SavedProgram entry = decode(bytes, path()); build_inputs(entry) == inputs_)
                    return entry;
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what(), "; it is rebuilt"});
        }
        return {};
    }

    CLEAT_COLD void write() const {
        if (*this)
            cache_.write(key_, encode(wanted));
    }

    SavedProgram wanted; ///< What `write` stores.

private:
    Cache cache_;
    std::string inputs_;
    std::uint64_t key_ = 0;
};

CLEAT_COLD inline bool has_binaries(const SavedProgram& program) {
    for (const SavedDevice& device : program.devices)
        if (device.binary.empty())
            return false;
    return !program.devices.empty();
}

/// Throws unless the driver takes the binaries and finds in them the kernels that were saved.
CLEAT_COLD inline void restore(ProgramState& program, SavedProgram& saved) {
    take_program(program, program_from_binaries(program.context, saved.devices, program.flags));
    for (const Signature& signature : saved.signatures)
        if (!has_kernel(program, signature.name))
            fail(CL_INVALID_BINARY, {"the driver finds no kernel \"", signature.name, "\" in the binary"});
    program.log = std::move(saved.log);
    program.signatures = std::move(saved.signatures);
}

CLEAT_COLD inline void store(ProgramState& program, CacheSlot& slot, bool seen_before) {
    try {
        if (seen_before || !binary_can_wait(slot.wanted.devices.front().platform, program.kernel_names.size()))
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
CLEAT_COLD inline void prepare(ProgramState& program, Source source, bool use_cache) {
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

CLEAT_COLD inline void build_source(ProgramState& program, Source source, bool use_cache) {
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

/// Why a host struct does not fit the program's own struct of its name; empty if it does, or cannot be told.
CLEAT_COLD inline std::string find_layout_fault(const ProgramState& program, std::string_view spelling,
                                                const StructInfo& host) {
    if (program.source.empty() || program.source.find(host.declaration) != std::string::npos)
        return {};
    const std::string checks = text({"#line 1 \"<layout>\"\ntypedef ", spelling, " cleat_subject;\n", host.checks});
    const CacheSlot slot{program, checks}; // an entry with no binary records that the checks passed
    if (!slot.read().devices.empty())
        return {};
    const Handle<cl_program> probe = program_from_text(program.context, program.source, checks);
    if (!compiled(try_plain_build(probe.get(), text({program.flags, " -w"})))) {
        constexpr std::string_view marker = "'cleat_layout_";
        const std::string said = read_log(program.context, probe.get(), {});
        if (const std::size_t at = said.find(marker); at != said.npos) {
            std::string_view rest = std::string_view{said}.substr(at + marker.size());
            return text(
                {"the kernel's own ", host.name, " is laid out differently from the host's: ", take_word(rest)});
        }
        log(LogLevel::warn,
            {"the kernel's own ", host.name, " lacks a field of the host's, so not all can be compared"});
    }
    slot.write();
    return {};
}

/// Builds once for each struct, and then only looks it up. Empty when there is no fault.
inline std::string layout_fault(ProgramState& program, const Parameter& parameter, const StructInfo& host) {
    const std::string_view spelling = named_type(parameter);
    if (bare_name(spelling) != host.name)
        return {};
    const std::lock_guard lock{program.layout_mutex};
    for (const LayoutVerdict& verdict : program.layouts)
        if (verdict.host == &host)
            return verdict.fault;
    program.layouts.push_back({&host, find_layout_fault(program, spelling, host)});
    return program.layouts.back().fault;
}

} // namespace cleat::inline CLEAT_ABI::detail
