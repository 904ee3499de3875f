/// \file
/// Which way to sort.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// Which way to sort. Equal keys keep their order in both.
enum class SortOrder { ascending, descending };

} // namespace cleat::inline CLEAT_ABI
