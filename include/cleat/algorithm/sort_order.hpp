/// \file
/// The direction of a sort.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// The direction of a sort. Equal keys keep their order in both directions.
enum class SortOrder { ascending, descending };

} // namespace cleat::inline CLEAT_ABI
