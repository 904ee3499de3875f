#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/program/signature.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::string to_string(const Parameter& parameter) {
    if (parameter.type_name.empty())
        return {};
    constexpr const char* spaces[] = {"", "global ", "constant ", "local "};
    constexpr const char* qualifiers[] = {"read_write ", "read_only ", "write_only ", ""};
    const bool image = parameter.kind == ParameterKind::image;
    const bool is_const = !image && parameter.access == Access::read_only && parameter.space != AddressSpace::constant;
    return detail::text(
        {image ? qualifiers[static_cast<int>(parameter.access)] : spaces[static_cast<int>(parameter.space)],
         is_const ? "const " : "", parameter.type_name, " ", parameter.name});
}

} // namespace cleat::inline CLEAT_ABI
