// Counts what the process allocates, on any thread.
#pragma once

#include <cstddef>

namespace faults {

struct HeapUse {
    std::size_t blocks = 0;
    std::size_t bytes = 0;
};

HeapUse heap_so_far();

template <class Action>
HeapUse heap_used_by(Action action) {
    const HeapUse before = heap_so_far();
    action();
    const HeapUse after = heap_so_far();
    return {after.blocks - before.blocks, after.bytes - before.bytes};
}

} // namespace faults
