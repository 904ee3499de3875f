/// \file
/// The inline namespace that holds all of cleat. Each compilation mode has its own namespace, so one program may mix
/// modes. Files of different modes fail to link if they pass a cleat object to each other.
#pragma once

// libstdc++'s debug mode changes the layout of containers, but renames only the functions that take a container.
#if defined(CLEAT_SEPARATE_COMPILATION) && defined(_GLIBCXX_DEBUG) && defined(CLEAT_DYNAMIC)
#define CLEAT_ABI compiled_loaded_debug
#elif defined(CLEAT_SEPARATE_COMPILATION) && defined(_GLIBCXX_DEBUG)
#define CLEAT_ABI compiled_linked_debug
#elif defined(CLEAT_SEPARATE_COMPILATION) && defined(CLEAT_DYNAMIC)
#define CLEAT_ABI compiled_loaded
#elif defined(CLEAT_SEPARATE_COMPILATION)
#define CLEAT_ABI compiled_linked
#elif defined(CLEAT_DYNAMIC)
#define CLEAT_ABI loaded
#else
#define CLEAT_ABI linked
#endif

// The tag also changes the linker's names for variables, and for functions that only return a cleat object.
#ifdef __GNUC__
namespace cleat {
inline namespace [[gnu::abi_tag]] CLEAT_ABI {}
} // namespace cleat
#endif
