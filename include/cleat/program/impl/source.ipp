#pragma once

#include <cleat/program/detail/source/include_graph.hpp>
#include <cleat/program/source.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Whether a text that was given as code is the name of a file, and cannot be OpenCL C.
CLEAT_SETUP inline bool is_file_name(std::string_view code) {
    const std::size_t dot = code.rfind('.');
    return code.find_first_of("\n\r;{}#*=") == code.npos && !trim(code).starts_with("//") && dot != code.npos &&
           has_word(".cl .ocl .opencl .clc .clcpp .clh .c .h", lower_case(code.substr(dot)));
}

} // namespace detail

CLEAT_INLINE Source Source::text(std::string_view code, std::string_view name) { return {code, name, false}; }

CLEAT_INLINE Source Source::file(const Path& path) {
    Source source;
    source.data_.files.push_back(detail::file_on_disk(path.string()));
    return source;
}

CLEAT_INLINE Source& Source::add(Source other) & {
    for (detail::SourceFile& part : other.data_.files)
        data_.files.push_back(std::move(part));
    for (std::string& folder : other.data_.folders)
        data_.folders.push_back(std::move(folder));
    for (std::string& macro : other.data_.macros)
        data_.set_macro(std::move(macro));
    data_.structs.add(other.data_.structs);
    data_.fp16 |= other.data_.fp16;
    data_.fp64 |= other.data_.fp64;
    return *this;
}

CLEAT_INLINE Source& Source::header(std::string_view name, std::string_view code) & { return add({code, name, true}); }

CLEAT_INLINE Source& Source::include_folder(const Path& folder) & {
    detail::require_path(folder.string());
    data_.folders.push_back(detail::text({folder.string()}));
    return *this;
}

CLEAT_INLINE Source& Source::define(std::string_view name, std::string_view code) & {
    data_.define(name, {}, code);
    return *this;
}

CLEAT_INLINE Source& Source::define(std::string_view name, std::initializer_list<std::string_view> parameters,
                                    std::string_view code) & {
    std::string list;
    for (const std::string_view parameter : parameters) {
        detail::SourceData::require_identifier(parameter);
        detail::append(list, {list.empty() ? "" : ", ", parameter});
    }
    data_.define(name, detail::text({"(", list, ")"}), code);
    return *this;
}

CLEAT_INLINE Source& Source::define_string(std::string_view name, std::string_view value) & {
    return define(name, detail::string_literal(value));
}

CLEAT_INLINE std::string Source::expanded(std::string_view options) const { return data_.expanded(options).text; }

CLEAT_INLINE std::vector<std::string> Source::files(std::string_view options) const { return data_.paths(options); }

CLEAT_INLINE Source::Source(std::string_view code, std::string_view name, bool is_header) {
    if (code.size() > detail::source_size_limit)
        detail::fail_source_size(name.empty() ? "<source>" : name);
    if (!is_header && detail::is_file_name(code))
        detail::fail(CL_INVALID_VALUE,
                     {"\"", code,
                      "\" is the name of a file, and is not OpenCL C; to read the file, write cleat::Source::file(",
                      detail::string_literal(code), ")"});
    data_.files.push_back({detail::text({name}),
                           detail::plain_text(code, name.empty() ? "<source>" : name),
                           {},
                           detail::text({detail::folder_of(name)}),
                           is_header});
}

} // namespace cleat::inline CLEAT_ABI
