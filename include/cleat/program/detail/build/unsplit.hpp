/// \file
/// Finds the kernels whose results could change if `each` split their range.
#pragma once

#include <cleat/core/config.hpp>

#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The translation units that a program was made from.
struct UnitTexts {
    std::vector<std::string> texts{};
    std::vector<std::string> options{}; ///< For each text, all the options that it was compiled with.
};

/// Returns for each kernel why it must run in one launch, or an empty string if it may be split.
std::vector<std::string> find_unsplit(const UnitTexts& units, const std::vector<std::string>& kernels);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/unsplit.ipp>
#endif
