/// \file
/// Reads a compiler's option string.
#pragma once

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/program/detail/source/traits.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Variables by which drivers change a build behind the caller's back.
inline constexpr const char* driver_flag_variables[] = {
    "POCL_EXTRA_BUILD_FLAGS",       "OCLGRIND_BUILD_OPTIONS",       "AMD_OCL_BUILD_OPTIONS",
    "AMD_OCL_BUILD_OPTIONS_APPEND", "AMD_OCL_LINK_OPTIONS",         "AMD_OCL_LINK_OPTIONS_APPEND",
    "CLOVER_EXTRA_BUILD_OPTIONS",   "CLOVER_EXTRA_COMPILE_OPTIONS", "CLOVER_EXTRA_LINK_OPTIONS",
    "IGC_ExtraOCLOptions",          "InjectApiBuildOptions",        "InjectInternalBuildOptions",
    "CA_EXTRA_COMPILE_OPTS",        "CA_EXTRA_LINK_OPTS",           "CLVK_CLSPV_OPTIONS",
    "CL_CONFIG_CPU_TARGET_ARCH",    "POCL_KERNELLIB_NAME",          "POCL_LLVM_CPU_NAME",
};

/// The values of those that are set.
CLEAT_SETUP inline std::string driver_flags() {
    std::string flags;
    for (const char* name : driver_flag_variables)
        if (const std::string_view value = trim(environment(name)); !value.empty())
            append(flags, {" ", value});
    return flags;
}

/// Takes the next option, in which quotes may hold blanks; empty at the end.
CLEAT_SETUP constexpr std::string_view take_flag(std::string_view& rest) {
    rest = trim(rest);
    std::size_t length = 0;
    for (char quote = 0; length < rest.size() && (quote != 0 || !trim(rest.substr(length, 1)).empty()); ++length) {
        const char letter = rest[length];
        if (letter == '\\' && (rest.substr(length + 1, 1) == " " || (quote == 0 && rest.substr(length + 1, 1) == "\"")))
            ++length;
        else if (letter == quote)
            quote = 0;
        else if (quote == 0 && (letter == '"' || letter == '\'') && rest.find(letter, length + 1) != rest.npos)
            quote = letter;
    }
    const std::string_view flag = rest.substr(0, length);
    rest.remove_prefix(length);
    return flag;
}

CLEAT_SETUP inline std::string unquoted(std::string_view folder) {
    if (folder.size() > 1 && folder.front() == folder.back() && (folder.front() == '"' || folder.front() == '\''))
        return text({folder.substr(1, folder.size() - 2)});
    std::string out;
    for (std::size_t at = 0; at < folder.size(); ++at)
        if (folder.substr(at, 2) != "\\ ")
            out += folder[at];
    return out;
}

struct Flags {
    std::string others{}; ///< All but the -I options: drivers disagree on how those are quoted.
    std::vector<std::string> folders{};
    unsigned traits = 0;
};

CLEAT_SETUP inline Flags parse_flags(std::string_view options) {
    if (options.find('\0') != options.npos)
        fail(CL_INVALID_BUILD_OPTIONS, {"the build options hold a NUL byte"});
    Flags flags{.traits = traits_of(options)};
    for (std::string_view flag = take_flag(options); !flag.empty(); flag = take_flag(options)) {
        if (flag.starts_with("-I")) {
            const std::string_view folder = flag.size() > 2 ? flag.substr(2) : take_flag(options);
            if (folder.empty())
                fail(CL_INVALID_BUILD_OPTIONS, {"the build option -I has no folder after it"});
            flags.folders.push_back(unquoted(folder));
            continue;
        }
        for (const char* start : {"-i", "--i", "@", "-Wp,", "-X"}) // -include, -isystem, a file of options
            if (flag.starts_with(start))
                flags.traits |= hides_includes;
        append(flags.others, {flags.others.empty() ? "" : " ", flag});
    }
    return flags;
}

} // namespace cleat::inline CLEAT_ABI::detail
