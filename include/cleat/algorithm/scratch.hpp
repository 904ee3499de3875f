/// \file
/// Frees the temporary memory of algorithms.
#pragma once

#include <cleat/algorithm/element.hpp>

namespace cleat::inline CLEAT_ABI {

/// Frees the temporary memory that algorithms keep in this context, such as a sort's second copy of its data.
/// Does not block: memory that enqueued commands still use is freed when they finish.
void release_scratch(const Context& context);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/scratch.ipp>
#endif
