/// \file
/// The first step of a build, which prepares the driver's input.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/os/files.hpp>
#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/source/flags.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the input for a program that is not built from source.
CLEAT_SETUP inline BuildInput input_without_source(const Context& context, std::string_view options) {
    static_cast<void>(context.native());
    return {context, text({options}), parse_flags(options).others};
}

inline OnDevice<cl_program> on_first_device(cl_program program) {
    return {program, query<CL_PROGRAM_DEVICES>(program).at(0)};
}

/// Returns what the driver knows of the input of a program that other code built or compiled.
CLEAT_SETUP inline BuildInput adopted_input(cl_program program) {
    BuildInput input{Context::retain(query<CL_PROGRAM_CONTEXT>(program)),
                     query<CL_PROGRAM_BUILD_OPTIONS>(on_first_device(program))};
    input.flags = input.options;
    input.hidden = driver_flags();
    read_info(program, CL_PROGRAM_SOURCE, input.text);
    input.source = input.text;
    input.is_adopted = true;
    return input;
}

/// Returns a number that changes whenever a file changes which the driver may include from these folders, or from the
/// working folder.
CLEAT_SETUP inline std::uint64_t stamp_of(const std::vector<std::string>& folders) {
    constexpr std::size_t most = 4096;
    std::uint64_t stamp = 0;
    std::vector<std::string> paths = folders;
    paths.push_back(text({"."}));
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (paths.size() > most)
            return static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
        const std::string path = paths[index];
        const FileFacts facts = file_facts(real_path(path));
        if (facts.regular &&
            has_word(". .h .hh .hpp .c .cl .clh .inc .inl .def",
                     path_text(native_path(path).extension()) + (native_path(path).has_extension() ? "" : ".")))
            stamp += checksum(text({path, " ", facts.size, " ", static_cast<long long>(facts.modified.count())}));
        // The working folder's subfolders count only if the working folder is one of `folders`.
        if (!facts.regular && (index <= folders.size() || !path.starts_with("./") || contains(folders, ".")))
            for (const std::string& name : list_folder(path))
                if (!name.starts_with('.'))
                    paths.push_back(path_in(path, name));
    }
    return stamp;
}

/// Expands a source into the input for its build. Throws for an include that is sure to fail.
CLEAT_SETUP inline BuildInput input_from(const Context& context, Source&& source, std::string_view options,
                                         bool use_cache) {
    static_cast<void>(context.native());
    const std::string hidden = driver_flags();
    Expanded expanded = SourceAccess::data(source).expanded(options, hidden);
    // A driver's own cache may look only at the text and the options, so the options must change with the includes.
    if ((expanded.traits & hides_includes) != 0 && !Internals::state(context).quirks.cache_sees_includes)
        append(expanded.flags, {" -DCLEAT_BUILD_STAMP=", stamp_of(expanded.folders)});
    const bool cacheable = use_cache && hidden.empty() && may_cache(expanded.traits);
    if (use_cache && !cacheable)
        log(LogLevel::info, {"program cache: not used, as the build depends on ",
                             !hidden.empty()                       ? "a driver's variable:"
                             : (expanded.traits & uses_clock) != 0 ? "the time"
                                                                   : "files that cleat cannot follow",
                             hidden});
    if (!expanded.whole.empty())
        expanded.whole.swap(expanded.text);
    return {context, text({options}), std::move(expanded.flags), std::move(expanded.text), std::move(expanded.whole),
            hidden,  cacheable,       std::move(source)};
}

} // namespace cleat::inline CLEAT_ABI::detail
