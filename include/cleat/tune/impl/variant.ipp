#pragma once

#include <cleat/tune/variant.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE int Variant::operator[](std::string_view name) const {
    for (const auto& [own, value] : values_)
        if (own == name)
            return value;
    detail::fail(CL_INVALID_VALUE, {"the Variant has no definition \"", name, "\": it is ", description()});
}

CLEAT_INLINE const Program& Variant::program() const {
    if (!program_)
        detail::fail(CL_INVALID_PROGRAM, {"the Variant ", description(), " has not been built"});
    return program_;
}

CLEAT_INLINE std::string Variant::description() const {
    std::string out;
    for (const auto& [name, value] : values_)
        detail::append(out, {out.empty() ? "" : " ", name, "=", value});
    return out.empty() ? "(no definitions)" : out;
}

} // namespace cleat::inline CLEAT_ABI
