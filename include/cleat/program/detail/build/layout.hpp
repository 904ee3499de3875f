/// \file
/// Compares a host struct with the struct that a kernel's parameter has, by the fields that have the same name in both.
#pragma once

#include <cleat/program/detail/build/field_checks.hpp>
#include <cleat/program/detail/build/struct_probe.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the name of the first requirement that fails for a field which the kernel's struct has, or an empty string.
///
/// A missing field is an error too. The compiler may then go on with a field of a similar name, or stop early. So a
/// failure counts only once it is narrowed down to one field, and that field is found to exist.
CLEAT_SETUP inline std::string failed_check(const BuildInput& input, std::string_view subject, const StructInfo& host,
                                            std::size_t first, std::size_t count) {
    constexpr std::string_view marker = "'cleat_layout_";
    const std::string errors = probe_errors(input, text({subject, check_lines(host, first, count)}));
    const std::size_t at = errors.find(marker), half = count / 2;
    if (count > 1 && (at != errors.npos || errors.find("too many errors") != errors.npos)) {
        std::string failed = failed_check(input, subject, host, first, half);
        return failed.empty() ? failed_check(input, subject, host, first + half, count - half) : failed;
    }
    if (at == errors.npos)
        return {};
    if (const Leaf* const field = checked_field(host, first)) {
        const std::string use =
            text({subject, "enum { cleat_offset = __builtin_offsetof(cleat_subject, ", field->path, ") };"});
        if (!probe_errors(input, use).empty())
            return {};
    }
    std::string_view rest = std::string_view{errors}.substr(at + marker.size());
    return text({take_word(rest)});
}

/// Returns how a host struct differs from a parameter's struct. Returns an empty string if they agree, or cannot be
/// compared.
CLEAT_SETUP inline std::string find_layout_fault(const BuildInput& input, const Parameter& parameter,
                                                 const StructInfo* host) {
    const std::string_view name = bare_name(named_type(parameter));
    if (name == host->name && input.text.find(host->declaration) != std::string::npos)
        return {};
    const std::string subject = subject_of(parameter);
    const std::string checks = text({subject, check_lines(*host, 0, check_count(*host))});
    // An entry with no binary records that the checks passed.
    CacheSlot slot{input, checks};
    if (!slot.read().devices.empty())
        return {};
    const bool passes = static_cast<bool>(try_declarations(input, {}, checks, try_plain_compile));
    if (const std::string failed = passes ? "" : failed_check(input, subject, *host, 0, check_count(*host));
        !failed.empty())
        return text({"the kernel's ", name, " is laid out differently from the host's ", host->name, ": ", failed});
    slot.write();
    return {};
}

/// Returns the result of `find_layout_fault` if the parameter has a struct, and otherwise an empty string.
inline std::string layout_fault(const ProgramState& program, std::string_view kernel, const Parameter& parameter,
                                const StructInfo& host) {
    if (!is_struct(parameter.type) && bare_name(named_type(parameter)) != host.name)
        return {};
    return struct_fault(program, kernel, parameter, &host, find_layout_fault);
}

} // namespace cleat::inline CLEAT_ABI::detail
