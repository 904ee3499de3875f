/// \file
/// Whether kernels could tell that `each` ran them in pieces.
///
/// The search comes by a pointer from `each`, so that a program which never calls that does not compile it.
#pragma once

#include <cleat/core/config.hpp>

#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// One text that a program was made from.
struct UnitText {
    std::string text, options;
};

/// For each kernel, why it must run in one launch; empty where it may be split.
std::vector<std::string> find_unsplit(const std::vector<UnitText>& units, const std::vector<std::string>& kernels);

using FindUnsplit = decltype(&find_unsplit);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/unsplit.ipp>
#endif
