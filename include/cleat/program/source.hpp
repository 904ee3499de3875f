/// \file
/// A program's text: its parts, where its includes are, and its definitions.
#pragma once

#include <cleat/program/detail/source/literal_text.hpp>
#include <cleat/program/detail/source/source_data.hpp>
#include <cleat/program/path.hpp>
#include <cleat/program/struct.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct SourceAccess;

} // namespace detail

/// OpenCL C text in one or more parts, with definitions that come before them all.
///
/// A source is a value: an edit changes this object and none of its copies. Each edit returns the source, so that edits
/// can be chained.
///
/// \snippet program.cpp Source
class Source {
public:
    /// Makes a source with no text.
    Source() = default;

    /// Makes a source from text. Throws if the text holds a NUL, is over 64 MiB, or is only the name of a kernel file.
    template <std::convertible_to<std::string_view> Text>
    Source(const Text& code) : Source{code, {}, false} {}

    /// Returns a source of text that messages call `name`. Its includes are sought as if it were a file of that name.
    /// Throws if the text holds a NUL, is over 64 MiB, or is only the name of a kernel file.
    [[nodiscard]] static Source text(std::string_view code, std::string_view name = {});

    /// Returns a source of a file, which is read now. The files that it includes are read at each build. Throws if the
    /// file cannot be read or is over 64 MiB.
    [[nodiscard]] static Source file(const Path& path);

    /// Appends another source's parts, and adds its definitions, headers and folders. Throws if the two sources declare
    /// different structs of the same name.
    Source& add(Source other) &;

    /// Makes `#include "name"` find this text, replacing any earlier header of that name. Throws if the text holds a
    /// NUL.
    Source& header(std::string_view name, std::string_view code) &;

    /// Adds a folder in which includes are sought.
    Source& include_folder(const Path& folder) &;

    /// Defines a macro as a piece of code, replacing any earlier definition. Throws if `name` is not an identifier, or
    /// if `code` ends in a backslash or inside a comment.
    Source& define(std::string_view name, std::string_view code = "1") &;

    /// Defines a macro as a literal of exactly this value. Throws if `name` is not an identifier.
    template <LiteralValue T>
    Source& define(std::string_view name, const T& value) & {
        define(name, detail::literal(value)).data_.uses(type_of<T>.scalar);
        return *this;
    }

    /// Defines a macro with parameters: `define("OP", {"a", "b"}, "((a) + (b))")`. Throws if the name or a parameter is
    /// not an identifier.
    Source& define(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view code) &;

    /// Defines a macro as a string literal that holds this text. Throws if `name` is not an identifier.
    Source& define_string(std::string_view name, std::string_view value) &;

    /// Makes `name` stand for a scalar, a vector or a struct declared with `CLEAT_STRUCT`. Throws if `name` is not an
    /// identifier.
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

    /// Declares a struct under its own name, together with the structs that it contains. The build fails if the
    /// struct's layout differs on the device. Throws if the source declares a different struct of the same name.
    template <DeclaredStruct T>
    Source& type() & {
        data_.structs.add(detail::struct_of<T>().needed);
        for (const detail::Leaf& leaf : detail::struct_of<T>().leaves)
            data_.uses(leaf.type.scalar);
        return *this;
    }

    /// \cond
    // These overloads edit a temporary, and return it by value so that no reference dangles.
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

    /// Returns the source as one text, with the files that it includes by name written in. Throws a `BuildError` for an
    /// include that is sure to fail.
    [[nodiscard]] std::string expanded(std::string_view options = {}) const;

    /// Returns the full paths of the files that a build would read, each once: the source's own files, then the files
    /// that it includes under any condition. A missing file is left out.
    [[nodiscard]] std::vector<std::string> files(std::string_view options = {}) const;

private:
    Source(std::string_view code, std::string_view name, bool is_header);

    friend detail::SourceAccess;
    detail::SourceData data_;
};

struct detail::SourceAccess {
    static const SourceData& data(const Source& source) { return source.data_; }
    static SourceData& data(Source& source) { return source.data_; }
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/source.ipp>
#endif
