#pragma once

#include <cleat/program/detail/source/expand.hpp>
#include <cleat/program/detail/source/source_data.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Each name once, in the place of its first definition, with its last.
CLEAT_SETUP inline std::vector<std::string> latest_definitions(const std::vector<std::string>& macros) {
    std::vector<std::string> latest;
    NameTable places; // counted from 1
    for (const std::string& macro : macros) {
        std::string_view rest = macro;
        const std::string_view name = take_word(rest);
        if (std::size_t& place = places[name]; place != 0) {
            latest[place - 1] = macro;
        } else {
            latest.push_back(macro);
            place = latest.size();
        }
    }
    return latest;
}

CLEAT_INLINE void SourceData::set_macro(std::string macro) {
    if (macros.size() >= tidy_at) {
        macros = latest_definitions(macros);
        tidy_at = 2 * macros.size() + 8;
    }
    macros.push_back(std::move(macro));
}

CLEAT_INLINE void SourceData::define(std::string_view name, std::string_view parameters, std::string_view value) {
    require_identifier(name);
    const std::string lines = plain_text(value, name);
    std::string tokens;
    LineReader reader{lines};
    while (reader.next())
        append(tokens, {" ", trim(reader.line)});
    if (reader.open_comment || tokens.ends_with('\\') || tokens.ends_with("?\?/"))
        fail(CL_INVALID_VALUE, {"the value of ", name, " ends in a backslash or inside a comment: ", value});
    set_macro(text({name, parameters, tokens}));
}

CLEAT_INLINE void SourceData::require_identifier(std::string_view name) {
    if (!is_identifier(name) || name == "defined")
        fail(CL_INVALID_VALUE, {"cannot define ", string_literal(name), ": the name is not an identifier"});
}

CLEAT_INLINE void SourceData::uses(Scalar scalar) {
    fp16 |= scalar == Scalar::f16;
    fp64 |= scalar == Scalar::f64;
}

CLEAT_INLINE std::string SourceData::definitions() const {
    std::string out;
    for (const char* bits : {fp16 ? "16" : "", fp64 ? "64" : ""})
        if (*bits != 0)
            append(out,
                   {"#ifdef cl_khr_fp", bits, "\n#pragma OPENCL EXTENSION cl_khr_fp", bits, " : enable\n#endif\n"});
    for (const StructInfo* info : structs)
        out += info->declaration;
    for (const std::string& macro : latest_definitions(macros))
        append(out, {"#define ", macro, "\n"});
    return out;
}

CLEAT_SETUP inline void add_parts(IncludeGraph& graph, const SourceData& source) {
    for (const std::string& folder : source.folders)
        graph.add_folder(folder);
    if (std::string head = source.definitions(); !head.empty())
        graph.add({"<definitions>", std::move(head)});
    for (const SourceFile& file : source.files)
        graph.add(file);
}

CLEAT_INLINE Expanded SourceData::expanded(std::string_view options, std::string_view hidden_options) const {
    IncludeGraph graph;
    add_parts(graph, *this);
    return expand(graph, options, hidden_options);
}

CLEAT_INLINE std::vector<std::string> SourceData::paths(std::string_view options) const {
    IncludeGraph graph;
    add_parts(graph, *this);
    try {
        expand(graph, options, {});
    } catch (const BuildError&) { // a source that does not build has files to watch too
    }
    std::vector<std::string> found;
    for (const SourceFile& file : graph.files)
        if (!file.path.empty() && !contains(found, file.path))
            found.push_back(file.path);
    return found;
}

} // namespace cleat::inline CLEAT_ABI::detail
