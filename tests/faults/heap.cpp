#include "heap.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> heap_blocks{0};
std::atomic<std::size_t> heap_bytes{0};

void count_block(const volatile void*, std::size_t size) {
    ++heap_blocks;
    heap_bytes += size;
}

} // namespace

faults::HeapUse faults::heap_so_far() { return {heap_blocks, heap_bytes}; }

#ifdef __has_feature
#define SANITIZER_ON(name) __has_feature(name)
#else
#define SANITIZER_ON(name) 0
#endif

// A sanitizer has an operator new of its own, and reports each block instead.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || SANITIZER_ON(address_sanitizer) ||                \
    SANITIZER_ON(thread_sanitizer)

extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));
[[maybe_unused]] const int hooked = __sanitizer_install_malloc_and_free_hooks(count_block, [](const volatile void*) {});

#else

// Not inlined, or GCC takes the free() below for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
    count_block(nullptr, size);
    void* const block = std::malloc(size == 0 ? 1 : size);
    if (block == nullptr)
        throw std::bad_alloc{};
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

#endif
