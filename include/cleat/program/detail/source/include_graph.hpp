/// \file
/// Finds and scans, once each, every file that a source may include.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/os/files.hpp>
#include <cleat/program/detail/source/scan.hpp>
#include <cleat/program/detail/source/source_file.hpp>

#include <deque>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t source_size_limit = std::size_t{64} << 20;

[[noreturn]] CLEAT_COLD inline void fail_source_size(std::string_view name) {
    fail(CL_INVALID_VALUE, {"with \"", name, "\" the source passes the limit of ", source_size_limit >> 20, " MiB"});
}

struct ScannedFile : SourceFile {
    Scan scan{};
    std::string once{}; ///< The guard macro that replaces its `#pragma once`; empty if it has none.
};

/// Resolves "." and ".." by the text alone, for files in memory.
CLEAT_SETUP inline std::string normal_path(std::string_view path) {
    std::string out;
    for (const std::string& step : split(with_slashes(text({path})), '/')) {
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

class IncludeGraph {
public:
    std::deque<ScannedFile> files; ///< A deque, so that views of a file's code stay valid as files are added.
    std::vector<std::string> folders;
    bool leaves_files = false; ///< Every include of a file on disk is left to the compiler.

    /// Sets `leaves_files` once the expanded text is far larger than the files, as happens if headers include each
    /// other under conditions. That is not possible if a file on disk includes a text in memory.
    void note_expanded_size(std::size_t size) noexcept {
        leaves_files = leaves_files || (!files_need_texts_ && size > (std::size_t{4} << 20) + 8 * total_);
    }

    CLEAT_SETUP void add(const SourceFile& file) {
        files.push_back({file});
        if (!file.path.empty() && !on_disk_.contains(file.path))
            on_disk_[keep(file.path)] = files.size();
        else if (file.path.empty() && !file.name.empty())
            in_memory_[keep(normal_path(file.name))] = files.size();
    }

    CLEAT_SETUP void add_folders(const std::vector<std::string>& more) {
        for (const std::string& folder : more)
            if (!contains(folders, folder))
                folders.push_back(folder);
    }

    /// Adds the files that are included by name, under whatever condition, and points each directive at its file.
    CLEAT_SETUP void load() {
        for (; loaded_ < files.size(); ++loaded_) {
            ScannedFile& file = files[loaded_];
            if (total_ += file.text.size(); total_ > source_size_limit)
                fail_source_size(file.name);
            file.scan = scan_text(file.text);
            for (Directive& directive : file.scan.directives) {
                resolve(file, directive);
                files_need_texts_ |=
                    !file.path.empty() && directive.file != 0 && files[directive.file - 1].path.empty();
            }
        }
    }

    /// Whether exactly one directive defines or undefines the macro.
    [[nodiscard]] CLEAT_SETUP bool is_set_once(std::string_view macro) const {
        const auto found = setters_.find(macro);
        return found != setters_.end() && found->second == 1;
    }

    /// Finds and loads a file that a macro names, as `find` does. The file is also sought where compilers have found
    /// such files: beside any file of the source, and from the working folder.
    CLEAT_SETUP std::size_t find_computed(const ScannedFile& from, std::string_view name) {
        std::size_t found = find(from, name);
        for (std::size_t index = 0; found == 0 && index < files.size(); ++index)
            found = files[index].path.empty() ? 0 : on_disk(path_in(files[index].folder, name));
        found = found != 0 ? found : on_disk(text({name}));
        load();
        return found;
    }

    /// Lists the folders on disk that `find` searches, for a message.
    [[nodiscard]] CLEAT_SETUP std::string searched_from(const ScannedFile& from) const {
        std::string list = from.folder;
        for (const std::string& folder : folders)
            append(list, {list.empty() ? "" : ", ", folder});
        return text(
            {list, from.path.empty() && !list.empty() ? ", " : "", from.path.empty() ? "the working folder" : ""});
    }

    /// Returns the line with 1 or 0 in place of each `__has_include`. A `<name>` that is not found may be one of the
    /// compiler's own headers, so that question is left to the compiler.
    CLEAT_SETUP std::string answer_has_include(const ScannedFile& file, std::string_view rest) {
        std::string out;
        while (!rest.empty()) {
            const std::string_view before = rest;
            const bool asks = take_token(rest) == "__has_include";
            std::string_view after = rest;
            const HeaderName header = asks && take(after, '(') ? take_header_name(after) : HeaderName{};
            const bool found = header.closer != 0 && find(file, header.name) != 0;
            if ((found || header.closer == '"') && take(after, ')')) {
                out += found ? " 1 " : " 0 ";
                rest = after;
            } else {
                out += before.substr(0, before.size() - rest.size());
            }
        }
        return out;
    }

private:
    CLEAT_SETUP void resolve(ScannedFile& file, Directive& directive) {
        std::string_view rest = file.scan.parts(directive).rest;
        if (directive.kind <= Directive::system_include)
            directive.file = find(file, take_header_name(rest).name);
        else if (directive.kind == Directive::macro)
            ++setters_[take_token(rest).text];
        else if (directive.kind == Directive::once && file.once.empty()) // every source uses the same macro
            file.once =
                text({"CLEAT_ONCE_",
                      checksum(text({file.path.empty() ? normal_path(file.name) : file.path, "\n", file.text}))});
        else if ((directive.kind == Directive::open || directive.kind == Directive::branch) &&
                 (directive.traits & asks_includes) != 0) {
            if (std::string line = answer_has_include(file, file.scan.line(directive));
                line != file.scan.line(directive)) {
                directive.traits = traits_of(line);
                directive.rewritten = std::move(line);
            }
        }
    }

    /// Returns the number of an included file, counted from 1, or 0 if it is not found. Texts in memory come before
    /// files on disk, except that a file on disk finds the files beside it first.
    CLEAT_SETUP std::size_t find(const ScannedFile& from, std::string_view name) {
        const std::string beside = path_in(from.folder, name);
        const bool from_disk = !from.path.empty();
        const bool has_place = !from.folder.empty() && !from.header;
        std::size_t found = from_disk ? on_disk(beside) : in_memory(beside);
        for (const std::string& folder : folders)
            found = found != 0 ? found : in_memory(path_in(folder, name));
        found = found != 0 ? found : in_memory(name);
        found = found != 0 || from_disk || !has_place ? found : on_disk(beside);
        for (const std::string& folder : folders)
            found = found != 0 ? found : on_disk(path_in(folder, name));
        found = found != 0 || from_disk ? found : on_disk(beside);
        return found != 0 || from_disk ? found : on_disk(text({name}));
    }

    [[nodiscard]] CLEAT_SETUP std::size_t in_memory(std::string_view path) const {
        const auto found = in_memory_.find(normal_path(path));
        return found != in_memory_.end() ? found->second : 0;
    }

    CLEAT_SETUP std::size_t on_disk(const std::string& path) {
        const std::string real = real_path(path);
        if (!file_facts(real).regular)
            return 0;
        if (const auto found = on_disk_.find(real); found != on_disk_.end())
            return found->second;
        add(file_on_disk(path));
        files.back().header = true;
        return files.size();
    }

    std::string_view keep(std::string name) { return names_.emplace_back(std::move(name)); }

    std::list<std::string> names_;
    NameTable in_memory_, on_disk_, setters_;
    std::size_t loaded_ = 0, total_ = 0;
    bool files_need_texts_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
