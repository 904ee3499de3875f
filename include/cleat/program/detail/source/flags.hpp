/// \file
/// Reads a compiler's option string.
#pragma once

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/program/detail/source/traits.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The environment variables from which drivers take further build options.
inline constexpr const char* driver_flag_variables[] = {
    "POCL_EXTRA_BUILD_FLAGS",       "OCLGRIND_BUILD_OPTIONS",       "AMD_OCL_BUILD_OPTIONS",
    "AMD_OCL_BUILD_OPTIONS_APPEND", "AMD_OCL_LINK_OPTIONS",         "AMD_OCL_LINK_OPTIONS_APPEND",
    "CLOVER_EXTRA_BUILD_OPTIONS",   "CLOVER_EXTRA_COMPILE_OPTIONS", "CLOVER_EXTRA_LINK_OPTIONS",
    "IGC_ExtraOCLOptions",          "InjectApiBuildOptions",        "InjectInternalBuildOptions",
    "CA_EXTRA_COMPILE_OPTS",        "CA_EXTRA_LINK_OPTS",           "CLVK_CLSPV_OPTIONS",
    "CL_CONFIG_CPU_TARGET_ARCH",    "POCL_KERNELLIB_NAME",          "POCL_LLVM_CPU_NAME",
};

/// Returns the values of the `driver_flag_variables` that are set.
CLEAT_SETUP inline std::string driver_flags() {
    std::string flags;
    for (const char* name : driver_flag_variables)
        if (const std::string_view value = trim(environment(name)); !value.empty())
            append(flags, {" ", value});
    return flags;
}

/// Removes the next option from `rest` and returns it, or an empty view at the end. Quotes may enclose blanks.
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
    std::string others{}; ///< All options except -I, because drivers disagree on how a folder is quoted.
    std::vector<std::string> folders{};
    unsigned traits = 0;
    std::vector<std::string> macros{}; ///< Each -D and -U, as a `#define` or `#undef` line.
    bool is_cpp = false;
};

/// Returns "#define NAME VALUE" for the text that follows -D.
CLEAT_SETUP inline std::string definition_from(std::string_view option) {
    std::string line = unquoted(option);
    for (std::size_t at = line.find("\\\""); at != line.npos; at = line.find("\\\"", at))
        line.erase(at, 1);
    const std::size_t equals = line.find('=');
    std::string value = equals == line.npos ? "1" : line.substr(equals + 1);
    if (value.size() > 4 && value.front() == '\'' && value.back() == '\'')
        value = value.substr(1, value.size() - 2);
    return text({"#define ", std::string_view{line}.substr(0, equals), " ", value});
}

CLEAT_SETUP inline Flags parse_flags(std::string_view options) {
    if (options.find('\0') != options.npos)
        fail(CL_INVALID_BUILD_OPTIONS, {"the build options hold a NUL byte"});
    Flags flags;
    for (std::string_view flag = take_flag(options); !flag.empty(); flag = take_flag(options)) {
        if (flag.starts_with("-I")) {
            const std::string_view folder = flag.size() > 2 ? flag.substr(2) : take_flag(options);
            if (folder.empty())
                fail(CL_INVALID_BUILD_OPTIONS, {"the build option -I has no folder after it"});
            flags.folders.push_back(unquoted(folder));
            continue;
        }
        if (flag.starts_with("-D") || flag.starts_with("-U")) {
            // The name is joined to the option, because Rusticl aborts on a blank after -D or -U.
            const std::string_view macro = flag.size() > 2 ? flag.substr(2) : take_flag(options);
            if (macro.empty())
                fail(CL_INVALID_BUILD_OPTIONS, {"the build option ", flag, " has no name after it"});
            flags.macros.push_back(flag[1] == 'D' ? definition_from(macro) : text({"#undef ", macro}));
            flags.traits |= traits_of(flags.macros.back());
            append(flags.others, {flags.others.empty() ? "" : " ", flag.substr(0, 2), macro});
            continue;
        }
        flags.is_cpp = flags.is_cpp || (flag.starts_with("-cl-std=") && flag.find("++") != flag.npos);
        for (const char* start : {"-i", "--i", "@", "-Wp,", "-X"}) // -include, -isystem, a file of options
            if (flag.starts_with(start))
                flags.traits |= hides_includes;
        append(flags.others, {flags.others.empty() ? "" : " ", flag});
    }
    return flags;
}

} // namespace cleat::inline CLEAT_ABI::detail
