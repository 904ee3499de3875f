#pragma once

#include <cleat/program/detail/source/expander.hpp>
#include <cleat/program/detail/source/source_data.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the last definition of each name, in the order in which the names were first defined.
CLEAT_SETUP inline std::vector<std::string> latest_definitions(const std::vector<std::string>& macros) {
    std::vector<std::string> latest;
    NameTable places; // each name's position in `latest`, counted from 1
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
    if (macros.size() >= compact_at) {
        macros = latest_definitions(macros);
        compact_at = 2 * macros.size() + 8;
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
    out += join(structs.declarations, "");
    for (const std::string& macro : latest_definitions(macros))
        append(out, {"#define ", macro, "\n"});
    return out;
}

/// Adds -I options, so that the driver can find the includes that cleat leaves to it.
CLEAT_SETUP inline void add_include_options(const IncludeGraph& graph, Expanded& expanded) {
    const auto add = [&](const std::string& given) {
        const std::string folder = given.empty() ? "." : with_slashes(given); // a backslash would act as an escape
        if (contains(expanded.folders, folder))
            return;
        const char* const quote = folder.find(' ') == folder.npos ? "" : "\"";
        append(expanded.flags, {" -I ", quote, folder, quote});
        expanded.folders.push_back(folder);
    };
    if (graph.leaves_files) // an include by name is sought in these folders before it is sought beside other files
        for (const std::string& folder : graph.folders)
            add(folder);
    for (const ScannedFile& file : graph.files)
        if (!file.path.empty())
            add(file.folder);
    for (const std::string& folder : graph.folders)
        add(folder);
}

/// Returns the expanded text and its traits.
CLEAT_SETUP inline Expanded write_source(IncludeGraph& graph, const Flags& all, std::string_view all_options) {
    Expander first{graph, all, all_options, nullptr};
    Expanded expanded{.text = first.run(), .traits = first.traits()};
    // Includes that macros name take further passes. Repeat until a pass finds no new macro to mark and no new file,
    // because a new file may redefine the macro of an include guard.
    std::vector<std::string> marked;
    for (std::size_t known = 0; first.has_computed && known != marked.size() + graph.files.size();) {
        known = marked.size() + graph.files.size();
        Expander pass{graph, all, all_options, &marked};
        expanded.whole = pass.run();
        expanded.traits = pass.traits();
    }
    return expanded;
}

/// Returns the text and the options that the driver gets, and leaves the files that were read in `graph`.
/// Throws a `BuildError` for an include that is sure to fail, and an `Error` past the size limit.
CLEAT_SETUP inline Expanded expand(const SourceData& source, IncludeGraph& graph, std::string_view options,
                                   std::string_view hidden_options) {
    graph.add_folders(source.folders);
    if (std::string head = source.definitions(); !head.empty())
        graph.add({"<definitions>", std::move(head)});
    for (const SourceFile& file : source.files)
        graph.add(file);
    const std::string all_options = text({options, " ", hidden_options});
    const Flags all = parse_flags(all_options);
    graph.add_folders(all.folders);
    graph.load();

    Expanded expanded = write_source(graph, all, all_options);
    if (graph.leaves_files) // the compiler must not include a file that is written in already
        expanded = write_source(graph, all, all_options);
    expanded.flags = parse_flags(options).others;
    if ((expanded.traits & hides_includes) != 0)
        add_include_options(graph, expanded);
    return expanded;
}

CLEAT_INLINE Expanded SourceData::expanded(std::string_view options, std::string_view hidden_options) const {
    IncludeGraph graph;
    return expand(*this, graph, options, hidden_options);
}

CLEAT_INLINE std::vector<std::string> SourceData::paths(std::string_view options) const {
    IncludeGraph graph;
    try {
        expand(*this, graph, options, {});
    } catch (const BuildError&) { // a source that does not build has files to watch too
    }
    std::vector<std::string> found;
    for (const SourceFile& file : graph.files)
        if (!file.path.empty() && !contains(found, file.path))
            found.push_back(file.path);
    return found;
}

} // namespace cleat::inline CLEAT_ABI::detail
