#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/core/type_info.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::string type_name(const TypeInfo& type) {
    if (type.scalar == Scalar::none)
        return detail::text(
            {type.size, "-byte struct", type.made_of != Scalar::none ? " of " : "", detail::row_of(type.made_of).name});
    return detail::text({detail::row_of(type.scalar).name, type.lanes > 1 ? detail::Piece{type.lanes} : ""});
}

} // namespace cleat::inline CLEAT_ABI
