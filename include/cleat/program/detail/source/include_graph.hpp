/// \file
/// Finds and scans, once each, every file that a source may include.
#pragma once

#include <cleat/core/detail/os/files.hpp>
#include <cleat/program/detail/source/scan.hpp>
#include <cleat/program/detail/source/source_file.hpp>
#include <cleat/program/detail/source/traits.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t source_size_limit = std::size_t{64} << 20;

[[noreturn]] CLEAT_COLD inline void fail_source_size(std::string_view name) {
    fail(CL_INVALID_VALUE, {"with \"", name, "\" the source passes the limit of ", source_size_limit >> 20, " MiB"});
}

struct ScannedFile : SourceFile {
    Scan scan{};
};

/// Resolves "." and ".." by the text alone, for files in memory.
CLEAT_SETUP inline std::string normal_path(std::string_view path) {
    std::string out;
    for (const std::string& step : split(path, '/')) {
        if (step == ".." && !out.empty() && !out.ends_with("/.."))
            out.resize(out.rfind('/'));
        else if (step != ".")
            append(out, {"/", step});
    }
    return out;
}

CLEAT_SETUP inline SourceFile file_on_disk(const std::string& path) {
    return {path, plain_text(read_file(path, source_size_limit), path), real_path(path),
            real_path(text({folder_of(path), "."}))};
}

struct IncludeGraph {
    std::vector<ScannedFile> files;
    std::vector<std::string> folders;
    std::string code{}; ///< Of all files, with no comments.
    unsigned traits = 0;

    /// Adds the files that are included, under whatever condition, and points
    /// each directive at its file.
    CLEAT_SETUP void load() {
        std::size_t total = 0;
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (total += files[index].text.size(); total > source_size_limit)
                fail_source_size(files[index].name);
            Scan scan = scan_text(files[index].text);
            for (Directive& directive : scan.directives)
                if (directive.kind <= Directive::system_include)
                    directive.file = find(index, scan.code.substr(directive.name_at, directive.name_size));
            traits |= scan.hidden_includes ? hides_includes : 0U;
            code += scan.code;
            files[index].scan = std::move(scan);
        }
        traits |= traits_of(code);
    }

private:
    /// Counted from 1; 0 for none. What is in memory comes first, but for a
    /// file's own neighbours.
    CLEAT_SETUP std::size_t find(std::size_t from, const std::string& name) {
        const std::string beside = path_in(files[from].folder, name);
        const bool from_disk = !files[from].path.empty();
        std::size_t found = from_disk ? on_disk(beside) : in_memory(beside);
        for (const std::string& folder : folders)
            found = found != 0 ? found : in_memory(path_in(folder, name));
        found = found != 0 ? found : in_memory(name);
        for (const std::string& folder : folders)
            found = found != 0 ? found : on_disk(path_in(folder, name));
        return found != 0 || from_disk ? found : on_disk(beside);
    }

    [[nodiscard]] CLEAT_SETUP std::size_t in_memory(std::string_view path) const {
        const std::string wanted = normal_path(path);
        for (std::size_t index = files.size(); index-- > 0;)
            if (files[index].path.empty() && !files[index].name.empty() && normal_path(files[index].name) == wanted)
                return index + 1;
        return 0;
    }

    CLEAT_SETUP std::size_t on_disk(const std::string& path) {
        const std::string real = real_path(path);
        if (!file_facts(real).regular)
            return 0;
        for (std::size_t index = 0; index < files.size(); ++index)
            if (files[index].path == real)
                return index + 1;
        files.push_back({file_on_disk(path)});
        files.back().header = true;
        return files.size();
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
