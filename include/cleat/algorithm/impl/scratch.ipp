#pragma once

#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE void release_scratch(const Context& context) { context.slot<detail::ScratchStore>().clear(); }

} // namespace cleat::inline CLEAT_ABI
