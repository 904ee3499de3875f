/// \file
/// Lets the modules of a process share one pointer. A module is the program itself, or a shared library.
#pragma once

#include <cleat/core/detail/os/libraries.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>

#define CLEAT_DETAIL_QUOTE(...) #__VA_ARGS__
#define CLEAT_DETAIL_TEXT(...) CLEAT_DETAIL_QUOTE(__VA_ARGS__)

#ifdef _WIN32
#include <process.h>
#else
#include <pthread.h>
#endif

#ifdef __ELF__
// These are declared here to keep <elf.h> and its macros out of users' code.
struct dl_phdr_info;
extern "C" [[gnu::visibility("default")]] int dl_iterate_phdr(int (*)(dl_phdr_info*, std::size_t, void*), void*);
#endif

namespace cleat::inline CLEAT_ABI::detail {

/// Modules share their state only if they have the same `CLEAT_DETAIL_KEY`. The key names all that decides the state's
/// layout: cleat's version, its compilation mode and the standard library.
#ifdef _LIBCPP_VERSION
#define CLEAT_DETAIL_LIBRARY libcxx
#elif defined(_ITERATOR_DEBUG_LEVEL) && defined(_DLL)
#define CLEAT_DETAIL_LIBRARY microsoft _ITERATOR_DEBUG_LEVEL
#elif defined(_ITERATOR_DEBUG_LEVEL)
#define CLEAT_DETAIL_LIBRARY microsoft_static _ITERATOR_DEBUG_LEVEL
#elif defined(_GLIBCXX_DEBUG)
#define CLEAT_DETAIL_LIBRARY debug
#elif defined(_GLIBCXX_USE_CXX11_ABI) && !_GLIBCXX_USE_CXX11_ABI
#define CLEAT_DETAIL_LIBRARY old
#else
#define CLEAT_DETAIL_LIBRARY usual
#endif
#define CLEAT_DETAIL_KEY                                                                                               \
    CLEAT_DETAIL_TEXT(cleat CLEAT_VERSION_MAJOR CLEAT_VERSION_MINOR CLEAT_VERSION_PATCH CLEAT_ABI CLEAT_DETAIL_LIBRARY)

/// Points to the state that the modules share. It is null until this module has found that state.
CLEAT_PER_MODULE inline constinit std::atomic<void*> module_anchor{nullptr};

/// Stores `fresh` in `place` if `place` is null. Returns the pointer that `place` then holds.
inline void* store_if_null(std::atomic<void*>& place, void* fresh) noexcept {
    void* present = nullptr;
    return place.compare_exchange_strong(present, fresh) ? fresh : present;
}

// Each system defines these functions:
//   pin_module()                 keeps this module loaded until the process ends
//   loaded_with_program()        is called while the module loads; false if the module is known to be unloadable
//   keep_marker_linked()         must be called somewhere, so that other modules can set this module's anchor
//   agree_on(fresh)              returns the pointer that the first module to call it passed, which may be `fresh`
//   call_in_forked_children(f)   makes the child of every later fork call `f` before `fork` returns
//   exit_handlers_can_wait()     whether other threads still run while this module's exit handlers run
//   system_is_ending_process()   whether the system has ended the other threads, and is shutting libraries down

#ifdef _WIN32

inline HINSTANCE__* this_module(unsigned long flags) noexcept {
    constexpr unsigned long from_address = 4;
    HINSTANCE__* module = nullptr;
    GetModuleHandleExW(flags | from_address, reinterpret_cast<const wchar_t*>(&module_anchor), &module);
    return module;
}

inline void pin_module() noexcept {
    constexpr unsigned long pin = 1;
    this_module(pin);
}

/// A DLL's exit handlers run only after Windows has ended all other threads, including the driver's threads.
inline bool exit_handlers_can_wait() noexcept {
    constexpr unsigned long uncounted = 2;
    return this_module(uncounted) == GetModuleHandleW(nullptr);
}

inline bool system_is_ending_process() noexcept {
    // The function is looked up, because a program is not linked to ntdll by default.
    using Ask = unsigned char(__stdcall*)();
    static const auto ask =
        reinterpret_cast<Ask>(find_symbol(GetModuleHandleW(L"ntdll.dll"), "RtlDllShutdownInProgress"));
    return ask && ask() != 0;
}

inline bool loaded_with_program() noexcept { return false; }
inline void call_in_forked_children(void (*)()) noexcept {}
inline void keep_marker_linked() noexcept {}

/// The modules meet in a named block of shared memory, which starts as zeros and is never closed.
CLEAT_SETUP inline void* agree_on(void* fresh) {
    constexpr unsigned long read_write = 4, map_write = 2;
    const std::wstring name = wide("Local\\" CLEAT_DETAIL_KEY " ") + std::to_wstring(::_getpid());
    void* const mapping = CreateFileMappingW(invalid_handle(), nullptr, read_write, 0, sizeof(void*), name.c_str());
    void* const view = mapping ? MapViewOfFile(mapping, map_write, 0, 0, sizeof(void*)) : nullptr;
    return store_if_null(module_anchor, view ? store_if_null(*static_cast<std::atomic<void*>*>(view), fresh) : fresh);
}

#else

inline void call_in_forked_children(void (*function)()) noexcept { pthread_atfork(nullptr, nullptr, function); }
inline bool exit_handlers_can_wait() noexcept { return true; }
inline bool system_is_ending_process() noexcept { return false; }

CLEAT_PER_MODULE inline void pin_module() noexcept {
    if (Dl_info module{};
        dladdr(&module_anchor, &module) != 0 && !dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        dlerror(); // the program itself needs no pin
}

#ifdef __ELF__

/// Tells other modules where this module's anchor is. A symbol cannot do that: a hidden symbol cannot be looked up, and
/// a program exports no symbols. So the marker is in the module's initial thread-local data, which the loader lists and
/// which is small enough to search.
struct ModuleMarker {
    char key[56];
    std::atomic<void*>* anchor;
};

CLEAT_PER_MODULE inline constinit thread_local ModuleMarker module_marker{CLEAT_DETAIL_KEY, &module_anchor};

/// One module in the loader's list. The fields have the layout of `dl_phdr_info`.
struct LoadedModule {
    struct Segment {
        std::uint32_t type;
#if UINTPTR_MAX > UINT32_MAX
        std::uint32_t flags;
        std::uintptr_t offset, address, physical_address, file_size, size, alignment;
#else
        std::uintptr_t offset, address, physical_address, file_size, size, flags, alignment;
#endif
    };
    static constexpr std::uint32_t loaded = 1, thread_data = 7;

    const char* base = nullptr;
    const char* name = nullptr;
    const Segment* segments = nullptr;
    std::uint16_t count = 0;
    // Android before API 30 lacks the fields from here on.
    unsigned long long loads = 0, unloads = 0;
    std::size_t thread_data_id = 0;
    const void* thread_data_here = nullptr; ///< Null until this thread has used the module's thread-local data.

    /// Copies the `size` bytes that the loader provides. The fields beyond them stay zero.
    LoadedModule(const dl_phdr_info* info, std::size_t size) noexcept {
        std::memcpy(static_cast<void*>(this), info, size < sizeof *this ? size : sizeof *this);
    }

    [[nodiscard]] bool holds(const void* pointer) const noexcept {
        const std::uintptr_t address =
            reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(base);
        for (const Segment* segment = segments; segment != segments + count; ++segment)
            if (segment->type == loaded && address - segment->address < segment->size)
                return true;
        return false;
    }

    /// Returns the module's anchor. Returns null if the module has no marker with the key of `own`, or is still being
    /// loaded, when its marker has not been relocated yet.
    [[nodiscard]] std::atomic<void*>* anchor(const ModuleMarker& own) const noexcept {
        for (const Segment* segment = segments; segment != segments + count; ++segment) {
            for (std::uintptr_t at = 0; segment->type == thread_data && at + sizeof own <= segment->file_size;
                 at += alignof(ModuleMarker)) {
                ModuleMarker other;
                std::memcpy(
                    &other,
                    // NOLINTNEXTLINE(performance-no-int-to-ptr): the base of a program may be null
                    reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(base) + segment->address + at),
                    sizeof other); // NOLINT(performance-no-int-to-ptr)
                if (std::memcmp(other.key, own.key, sizeof own.key) == 0 && holds(other.anchor))
                    return other.anchor;
            }
        }
        return nullptr;
    }
};

/// A callback for `dl_iterate_phdr`. Returns 0 unless the module holds `address`, -1 if the module is known to have
/// been loaded after the program started, and otherwise 1. Only a module that was loaded with the program has its
/// thread-local data from the start.
CLEAT_PER_MODULE inline int classify_module(dl_phdr_info* info, std::size_t size, void* address) noexcept {
    const LoadedModule module{info, size};
    if (!module.holds(address))
        return 0;
    const bool lists_thread_data = size >= offsetof(LoadedModule, thread_data_here) + sizeof module.thread_data_here;
    return lists_thread_data && !module.thread_data_here ? -1 : 1;
}

CLEAT_PER_MODULE CLEAT_SETUP inline bool loaded_with_program() noexcept {
    return dl_iterate_phdr(classify_module, &module_anchor) == 1;
}

/// Keeps the linker from dropping the marker of a program that leaves all work to its plug-ins.
CLEAT_PER_MODULE inline void keep_marker_linked() noexcept {
    [[maybe_unused]] const ModuleMarker* volatile named = &module_marker;
}

/// Sets the anchor of every module. The loader lists modules in the order in which they were loaded. So if any anchor
/// is already set, the first listed anchor is set, even after some modules have been unloaded.
CLEAT_PER_MODULE CLEAT_SETUP inline void* agree_on(void* fresh) {
    struct Search {
        const ModuleMarker& own;
        void* agreed;
    } search{module_marker, fresh};
    const auto visit = [](dl_phdr_info* info, std::size_t size, void* data) {
        Search& found = *static_cast<Search*>(data);
        if (std::atomic<void*>* anchor = LoadedModule{info, size}.anchor(found.own))
            found.agreed = store_if_null(*anchor, found.agreed);
        return 0;
    };
    dl_iterate_phdr(visit, &search);
    return store_if_null(module_anchor, search.agreed);
}

#else

/// Apple's loader merges all copies of an exported inline variable. The variable's mangled name serves as the key.
template <int Major, int Minor, int Patch>
[[gnu::visibility("default")]] inline constinit std::atomic<void*> exported_anchor{nullptr};

inline bool loaded_with_program() noexcept { return true; }
inline void keep_marker_linked() noexcept {}

CLEAT_PER_MODULE inline void* agree_on(void* fresh) {
    return store_if_null(
        module_anchor,
        store_if_null(exported_anchor<CLEAT_VERSION_MAJOR, CLEAT_VERSION_MINOR, CLEAT_VERSION_PATCH>, fresh));
}

#endif
#endif

} // namespace cleat::inline CLEAT_ABI::detail
