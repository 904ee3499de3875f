/// \file
/// Compares a host struct with the struct of the same name that a program defines.
#pragma once

#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns how a host struct differs from the program's struct of its name. Returns an empty string if they agree, or
/// cannot be compared.
CLEAT_SETUP inline std::string find_layout_fault(const BuildInput& input, std::string_view spelling,
                                                 const StructInfo& host) {
    if (input.text.empty() || input.text.find(host.declaration) != std::string::npos)
        return {};
    const std::string checks = text({"#line 1 \"<layout>\"\ntypedef ", spelling, " cleat_subject;\n", host.checks});
    CacheSlot slot{input, checks}; // an entry with no binary records that the checks passed
    if (!slot.read().devices.empty())
        return {};
    const Handle<cl_program> probe = program_from_text(input.context, input.text, checks);
    if (!compiled(try_plain_build(probe.get(), text({input.flags, " -w"})))) {
        constexpr std::string_view marker = "'cleat_layout_";
        const std::string build_log = read_log(input.context, probe.get(), {});
        if (const std::size_t at = build_log.find(marker); at != build_log.npos) {
            std::string_view rest = std::string_view{build_log}.substr(at + marker.size());
            return text(
                {"the kernel's own ", host.name, " is laid out differently from the host's: ", take_word(rest)});
        }
        log(LogLevel::warn,
            {"the kernel's own ", host.name, " lacks a field of the host's, so not all can be compared"});
    }
    slot.write();
    return {};
}

/// Returns the result of `find_layout_fault`, which runs only once for each struct and program.
inline std::string layout_fault(const ProgramState& program, const Parameter& parameter, const StructInfo& host) {
    const std::string_view spelling = named_type(parameter);
    if (bare_name(spelling) != host.name)
        return {};
    const std::lock_guard lock{program.mutex};
    for (const LayoutVerdict& verdict : program.layouts)
        if (verdict.host == &host)
            return verdict.fault;
    program.layouts.push_back({&host, find_layout_fault(program.input, spelling, host)});
    return program.layouts.back().fault;
}

} // namespace cleat::inline CLEAT_ABI::detail
