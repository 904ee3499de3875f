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
/// It is a value: an edit changes this object and no copy. Each edit returns the source, so that edits chain.
class Source {
public:
    Source() = default;

    /// From text. Throws for text that holds a NUL.
    template <std::convertible_to<std::string_view> Text>
    Source(const Text& code) : Source{code, {}, false} {}

    /// From text that messages call `name`, and whose includes are sought as if it were that file.
    [[nodiscard]] static Source text(std::string_view code, std::string_view name = {});

    /// Reads a file now, and what it includes at each build. Throws if it cannot be read or is over 64 MiB.
    [[nodiscard]] static Source file(const Path& path);

    /// Appends another source's parts, and takes on its definitions, headers and folders.
    Source& add(Source other) &;

    /// Makes `#include "name"` find this text, in place of any earlier one of that name.
    Source& header(std::string_view name, std::string_view code) &;

    /// Adds a folder in which includes are sought.
    Source& include_folder(const Path& folder) &;

    /// Defines a macro as a piece of code, replacing an earlier definition.
    /// Throws if `name` is no identifier.
    Source& define(std::string_view name, std::string_view code = "1") &;

    /// Defines a macro as a literal of exactly this value.
    template <LiteralValue T>
    Source& define(std::string_view name, const T& value) & {
        define(name, detail::literal(value)).data_.uses(type_of<T>.scalar);
        return *this;
    }

    /// Defines a macro with parameters: `define("OP", {"a", "b"}, "((a) + (b))")`.
    Source& define(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view code) &;

    /// Defines a macro as a string literal that holds this text.
    Source& define_string(std::string_view name, std::string_view value) &;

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
    Source add(Source other) &&;
    Source header(std::string_view name, std::string_view code) &&;
    Source include_folder(const Path& folder) &&;
    Source define(std::string_view name, std::string_view code = "1") &&;
    template <LiteralValue T>
    Source define(std::string_view name, const T& value) && {
        return std::move(define(name, value));
    }
    Source define(std::string_view name, std::initializer_list<std::string_view> parameters, std::string_view code) &&;
    Source define_string(std::string_view name, std::string_view value) &&;
    template <DeviceData T>
    Source type(std::string_view name) && {
        return std::move(type<T>(name));
    }
    template <DeclaredStruct T>
    Source type() && {
        return std::move(type<T>());
    }
    /// \endcond

    /// The source as one text, with the files that it includes by name written in. Throws for an include that is sure
    /// to fail.
    [[nodiscard]] std::string expanded(std::string_view options = {}) const;

    /// The files on disk that a build would read, each once and as a full path: its own, then those that it includes
    /// under any condition. One that is missing is left out.
    [[nodiscard]] std::vector<std::string> files(std::string_view options = {}) const;

private:
    Source(std::string_view code, std::string_view name, bool is_header);

    friend detail::SourceAccess;
    detail::SourceData data_;
};

struct detail::SourceAccess {
    static const SourceData& data(const Source& source);
    static SourceData& data(Source& source) { return source.data_; }
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/source.ipp>
#endif
