/// \file
/// A program's text: its parts, where its includes are, and its definitions.
#pragma once

#include <cleat/program/expand.hpp>
#include <cleat/program/struct.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct SourceData {
    std::vector<SourceFile> files{};
    std::vector<std::string> folders{};
    std::vector<std::string> macros{}; ///< Each is what follows `#define`.
    std::vector<const StructInfo*> structs{};
    bool fp16 = false, fp64 = false; ///< A definition needs the extension.

    /// A later definition of a name replaces the earlier.
    CLEAT_COLD void set_macro(std::string macro) {
        std::string_view rest = macro;
        const std::string_view name = take_word(rest);
        for (std::string& old : macros) {
            if (rest = old; take_word(rest) == name) {
                old = std::move(macro);
                return;
            }
        }
        macros.push_back(std::move(macro));
    }

    CLEAT_COLD void define(std::string_view name, std::string_view parameters, std::string_view value) {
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

    CLEAT_COLD static void require_identifier(std::string_view name) {
        if (!is_identifier(name) || name == "defined")
            fail(CL_INVALID_VALUE, {"cannot define ", string_literal(name), ": the name is not an identifier"});
    }

    void uses(Scalar scalar) {
        fp16 |= scalar == Scalar::f16;
        fp64 |= scalar == Scalar::f64;
    }

    [[nodiscard]] CLEAT_COLD std::string definitions() const {
        std::string out;
        for (const char* bits : {fp16 ? "16" : "", fp64 ? "64" : ""})
            if (*bits != 0)
                append(out,
                       {"#ifdef cl_khr_fp", bits, "\n#pragma OPENCL EXTENSION cl_khr_fp", bits, " : enable\n#endif\n"});
        for (const StructInfo* info : structs)
            out += info->declaration;
        for (const std::string& macro : macros)
            append(out, {"#define ", macro, "\n"});
        return out;
    }

    [[nodiscard]] CLEAT_COLD Expanded expanded(std::string_view options, std::string_view hidden_options = {}) const {
        IncludeGraph graph{{}, folders};
        if (std::string head = definitions(); !head.empty())
            graph.files.push_back({"<definitions>", std::move(head)});
        for (const SourceFile& file : files)
            graph.files.push_back(SourceFile{file});
        return expand(std::move(graph), options, hidden_options);
    }
};

struct SourceAccess;

} // namespace detail

/// OpenCL C text in one or more parts, with definitions that come before them all.
///
/// It is a value: an edit changes this object and no copy. Each edit returns the source, so that edits chain.
class Source {
public:
    Source() = default;

    /// From text. Throws for text that holds a NUL.
    template <std::convertible_to<std::string_view> Text>
    Source(const Text& code) : Source{code, {}, false} {}

    /// From text that messages call `name`, and whose includes are sought as if it were that file.
    [[nodiscard]] static Source text(std::string_view code, std::string_view name = {}) { return {code, name, false}; }

    /// Reads a file now, and what it includes at each build. Throws if it cannot be read or is over 64 MiB.
    [[nodiscard]] static Source file(const Path& path) {
        Source source;
        source.data_.files.push_back(detail::file_on_disk(path.string()));
        return source;
    }

    /// Appends another source's parts, and takes on its definitions, headers and folders.
    CLEAT_COLD Source& add(Source other) & {
        for (detail::SourceFile& part : other.data_.files)
            data_.files.push_back(std::move(part));
        for (std::string& folder : other.data_.folders)
            data_.folders.push_back(std::move(folder));
        for (std::string& macro : other.data_.macros)
            data_.set_macro(std::move(macro));
        for (const detail::StructInfo* info : other.data_.structs)
            detail::add_struct(data_.structs, info);
        data_.fp16 |= other.data_.fp16;
        data_.fp64 |= other.data_.fp64;
        return *this;
    }

    /// Makes `#include "name"` find this text, in place of any earlier one of that name.
    Source& header(std::string_view name, std::string_view code) & { return add({code, name, true}); }

    /// Adds a folder in which includes are sought.
    Source& include_folder(const Path& folder) & {
        data_.folders.push_back(detail::text({folder.string()}));
        return *this;
    }

    /// Defines a macro as a piece of code, replacing an earlier definition. Throws if `name` is no identifier.
    Source& define(std::string_view name, std::string_view code = "1") & {
        data_.define(name, {}, code);
        return *this;
    }

    /// Defines a macro as a literal of exactly this value.
    template <LiteralValue T>
    Source& define(std::string_view name, const T& value) & {
        define(name, detail::literal(value)).data_.uses(type_of<T>.scalar);
        return *this;
    }

    /// Defines a macro with parameters: `define("OP", {"a", "b"}, "((a) + (b))")`.
    Source& define(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view code) & {
        std::string list;
        for (const std::string_view parameter : parameters) {
            detail::SourceData::require_identifier(parameter);
            detail::append(list, {list.empty() ? "" : ", ", parameter});
        }
        data_.define(name, detail::text({"(", list, ")"}), code);
        return *this;
    }

    /// Defines a macro as a string literal that holds this text.
    Source& define_string(std::string_view name, std::string_view value) & {
        return define(name, detail::string_literal(value));
    }

    /// Makes `name` stand for a scalar, a vector or a struct declared with `CLEAT_STRUCT`.
    template <DeviceData T>
    Source& type(std::string_view name) & {
        static_assert(LiteralValue<T> || DeclaredStruct<T>, "cleat: declare this struct's fields with CLEAT_STRUCT");
        detail::SourceData::require_identifier(name);
        data_.uses(type_of<T>.scalar);
        if constexpr (DeclaredStruct<T>)
            return type<T>().define(name, detail::struct_of<T>().name);
        else
            return define(name, type_name(type_of<T>));
    }

    /// Declares a struct, and those in it, under its own name. The build fails if its layout differs on the device.
    template <DeclaredStruct T>
    Source& type() & {
        detail::add_struct(data_.structs, &detail::struct_of<T>());
        for (const detail::Leaf& leaf : detail::struct_of<T>().leaves)
            data_.uses(leaf.type.scalar);
        return *this;
    }

    /// \cond
    // The same edits on a temporary, which return it by value so that no reference dangles.
    Source add(Source other) && { return std::move(add(std::move(other))); }
    Source header(std::string_view name, std::string_view code) && { return std::move(header(name, code)); }
    Source include_folder(const Path& folder) && { return std::move(include_folder(folder)); }
    Source define(std::string_view name, std::string_view code = "1") && { return std::move(define(name, code)); }
    template <LiteralValue T>
    Source define(std::string_view name, const T& value) && {
        return std::move(define(name, value));
    }
    Source define(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view code) && {
        return std::move(define(name, parameters, code));
    }
    Source define_string(std::string_view name, std::string_view value) && {
        return std::move(define_string(name, value));
    }
    template <DeviceData T>
    Source type(std::string_view name) && {
        return std::move(type<T>(name));
    }
    template <DeclaredStruct T>
    Source type() && {
        return std::move(type<T>());
    }
    /// \endcond

    /// The one text that the compiler gets under these options. Throws for an include that is sure to fail.
    [[nodiscard]] std::string expanded(std::string_view options = {}) const { return data_.expanded(options).text; }

private:
    CLEAT_COLD Source(std::string_view code, std::string_view name, bool is_header) {
        if (code.size() > detail::source_size_limit)
            detail::fail_source_size(name.empty() ? "<source>" : name);
        data_.files.push_back({detail::text({name}),
                               detail::plain_text(code, name.empty() ? "<source>" : name),
                               {},
                               detail::text({detail::folder_of(name)}),
                               is_header});
    }

    friend detail::SourceAccess;
    detail::SourceData data_;
};

struct detail::SourceAccess {
    static const SourceData& data(const Source& source) { return source.data_; }
};

} // namespace cleat::inline CLEAT_ABI
