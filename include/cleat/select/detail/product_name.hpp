/// \file
/// The name of a product, without what each driver adds to it.
#pragma once

#include <cleat/core/detail/text.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the name in lower case, with single spaces and without trade marks.
CLEAT_SETUP inline std::string normalise_name(std::string_view name) {
    std::string words = lower_case(name);
    for (const std::string_view mark : {"(r)", "(tm)"})
        for (std::size_t at = words.find(mark); at != words.npos; at = words.find(mark, at))
            std::fill_n(words.data() + at, mark.size(), ' ');
    return join(split(words, ' '), " ");
}

/// Returns a name that is the same under each driver: "amd radeon rx 6800" for "zink Vulkan 1.3(AMD Radeon RX 6800
/// (RADV NAVI21))".
CLEAT_SETUP inline std::string product_name(std::string_view name) {
    const std::string words = normalise_name(name);
    std::string_view product = words;
    for (const std::string_view wrapper : {"zink", "d3d12", "microsoft direct3d12", "virgl"})
        if (product.starts_with(wrapper))
            product.remove_prefix(product.find('(') + 1);
    if (product.starts_with("mesa "))
        product.remove_prefix(5);
    for (const std::string_view addition : {"(", ")", " compute engine", " r0p", " r1p", " r2p", " r3p"})
        product = product.substr(0, product.find(addition));
    return std::string{trim(product)};
}

} // namespace cleat::inline CLEAT_ABI::detail
