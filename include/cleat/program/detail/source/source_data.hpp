/// \file
/// What a `Source` holds.
#pragma once

#include <cleat/program/detail/source/source_file.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct SourceData {
    std::vector<SourceFile> files{};
    std::vector<std::string> folders{};
    std::vector<std::string> macros{}; ///< Each is what follows `#define`. A name may come again.
    std::size_t tidy_at = 8;
    std::vector<const StructInfo*> structs{};
    bool fp16 = false, fp64 = false; ///< A definition needs the extension.

    /// A later definition of a name replaces the earlier.
    void set_macro(std::string macro);

    void define(std::string_view name, std::string_view parameters, std::string_view value);
    static void require_identifier(std::string_view name);
    void uses(Scalar scalar);
    [[nodiscard]] std::string definitions() const;

    [[nodiscard]] Expanded expanded(std::string_view options, std::string_view hidden_options = {}) const;
    [[nodiscard]] std::vector<std::string> paths(std::string_view options) const;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/source_data.ipp>
#endif
