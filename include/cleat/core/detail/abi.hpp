/// \file
/// The inline namespace that holds all of cleat. Each way to compile has its own, so one program may hold several, and
/// files that disagree fail to link if they pass a cleat object.
#pragma once

// libstdc++'s debug mode changes the containers' layout, and the names of only those functions that take one.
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

// The tag reaches the names of functions that only return a cleat object, and of variables.
#ifdef __GNUC__
namespace cleat {
inline namespace [[gnu::abi_tag]] CLEAT_ABI {}
} // namespace cleat
#endif
