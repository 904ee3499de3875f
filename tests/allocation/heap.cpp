#include "allocation/heap.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <span>
#include <string_view>
#include <thread>

// Clang links a sanitizer's own operator new into the program.
#ifdef __has_feature
#if defined(__clang__) && (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#define KEEPS_OPERATOR_NEW
#endif
#endif
#ifndef __GLIBC__
#define KEEPS_OPERATOR_NEW
#endif

#ifndef KEEPS_OPERATOR_NEW
#include <dlfcn.h>
#include <execinfo.h>
#include <malloc.h>
#endif

namespace heap {
namespace {

std::atomic<bool> is_armed{false}, failed{false}, fails_caller{false};
std::atomic<std::thread::id> caller;
std::atomic<std::ptrdiff_t> successes_left{0};

std::mutex quarantine_mutex;
std::atomic<bool> quarantines{false};
std::array<std::span<unsigned char>, 1024> kept_blocks; ///< Not a vector, as `operator delete` must not allocate.
std::size_t kept_count = 0;

} // namespace

Failure::Failure(std::size_t successes, Threads threads) {
    caller = std::this_thread::get_id();
    fails_caller = threads == Threads::caller;
    successes_left = static_cast<std::ptrdiff_t>(successes);
    failed = false;
    is_armed = true;
}

Failure::~Failure() { is_armed = false; }

bool has_failed() { return failed; }

bool can_fail() {
    try {
        const Failure failure{0, Threads::caller};
        void* volatile block = ::operator new(1);
        ::operator delete(block);
    } catch (const std::bad_alloc&) {
        return true;
    }
    return false;
}

Quarantine::Quarantine() { quarantines = true; }

Quarantine::~Quarantine() {
    const std::lock_guard lock{quarantine_mutex};
    quarantines = false;
    for (; kept_count != 0; --kept_count)
        std::free(kept_blocks[kept_count - 1].data());
}

bool Quarantine::is_intact() const {
    const std::lock_guard lock{quarantine_mutex};
    return std::all_of(kept_blocks.data(), kept_blocks.data() + kept_count, [](std::span<unsigned char> block) {
        return block[0] == poison % 256 && std::memcmp(block.data(), block.data() + 1, block.size() - 1) == 0;
    });
}

} // namespace heap

#ifndef KEEPS_OPERATOR_NEW

namespace heap {
namespace {

/// Whether the whole stack lies in this program, which holds cleat, and in the language's own libraries.
bool is_outside_driver() {
    constexpr std::string_view own_libraries[] = {"/libstdc++.", "/libc++",   "/libc.",   "/libpthread",
                                                  "/libgcc_s.",  "/libasan.", "/libtsan."};
    Dl_info program{};
    dladdr(&is_armed, &program);
    std::array<void*, 256> frames{};
    const int depth = backtrace(frames.data(), static_cast<int>(frames.size()));
    return std::all_of(frames.begin(), frames.begin() + depth, [&](void* frame) {
        Dl_info module{};
        if (dladdr(frame, &module) == 0)
            return frame == nullptr;
        return module.dli_fbase == program.dli_fbase ||
               std::any_of(std::begin(own_libraries), std::end(own_libraries), [&](std::string_view name) {
                   return std::string_view{module.dli_fname}.find(name) != std::string_view::npos;
               });
    });
}

void* allocate(std::size_t size) noexcept {
    if (is_armed && !failed && (std::this_thread::get_id() == caller) == fails_caller && is_outside_driver() &&
        successes_left-- == 0) {
        failed = true;
        return nullptr;
    }
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* allocate_or_throw(std::size_t size) {
    void* const block = allocate(size);
    if (block == nullptr)
        throw std::bad_alloc{};
    return block;
}

// Not inlined, or GCC takes the free() for a mismatch.
[[gnu::noinline]] void release(void* block) noexcept {
    if (const std::size_t size = quarantines && block ? malloc_usable_size(block) : 0; size >= 32 << 10) {
        const std::lock_guard lock{quarantine_mutex};
        if (quarantines && kept_count < kept_blocks.size()) {
            std::memset(block, poison % 256, size);
            kept_blocks[kept_count++] = {static_cast<unsigned char*>(block), size};
            return;
        }
    }
    std::free(block);
}

} // namespace
} // namespace heap

// A sanitizer replaces every form, so every form that shares blocks with the plain one must be here too.
void* operator new(std::size_t size) { return heap::allocate_or_throw(size); }
void* operator new[](std::size_t size) { return heap::allocate_or_throw(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return heap::allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return heap::allocate(size); }
void operator delete(void* block) noexcept { heap::release(block); }
void operator delete[](void* block) noexcept { heap::release(block); }
void operator delete(void* block, std::size_t) noexcept { heap::release(block); }
void operator delete[](void* block, std::size_t) noexcept { heap::release(block); }

#endif
