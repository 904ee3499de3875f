#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/memory/image_format.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::string to_string(const ImageFormat& format) {
    const auto name = [](auto value) {
        const std::string_view known = detail::row_of(value).name;
        return known.empty() ? detail::Piece{static_cast<cl_uint>(value)} : known;
    };
    return detail::text({name(format.order), "/", name(format.type)});
}

} // namespace cleat::inline CLEAT_ABI
