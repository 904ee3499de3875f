/// \file
/// What a `Source` holds.
#pragma once

#include <cleat/program/detail/source/source_file.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct SourceData {
    std::vector<SourceFile> files{};
    std::vector<std::string> folders{};
    std::vector<std::string> macros{}; ///< The text after each `#define`. A name may occur more than once.
    std::size_t compact_at = 8;        ///< At this many entries in `macros`, the replaced definitions are removed.
    StructList structs{};
    bool fp16 = false, fp64 = false; ///< Whether a definition needs `cl_khr_fp16` or `cl_khr_fp64`.

    /// Adds a definition, which replaces any earlier definition of its name.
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
