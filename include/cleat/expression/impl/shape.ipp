#pragma once

#include <cleat/expression/shape.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE_FAST void Shape::push_back(std::size_t extent) {
    if (rank_ == max_rank)
        detail::fail(CL_INVALID_VALUE, {"a shape has at most ", max_rank, " axes"});
    // An extent of 0 must not hide the overflow of the other extents, of which the strides are made.
    std::size_t product = (std::max)(extent, std::size_t{1});
    for (const std::size_t earlier : *this)
        product = detail::saturating_multiply(product, (std::max)(earlier, std::size_t{1}));
    if (product > PTRDIFF_MAX / 2)
        detail::fail(CL_INVALID_VALUE, {"a shape of ", to_string(), " and then ", extent, " has too many elements"});
    extents_[rank_++] = extent;
    count_ *= extent;
}

CLEAT_INLINE std::string Shape::to_string() const {
    std::string out = "{";
    for (const std::size_t extent : *this)
        detail::append(out, {out.size() > 1 ? ", " : "", extent});
    return out + "}";
}

} // namespace cleat::inline CLEAT_ABI
