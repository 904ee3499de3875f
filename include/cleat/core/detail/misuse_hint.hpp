/// \file
/// Deleted overloads that catch common mistakes, and say what to write instead.
///
/// Unlike a `static_assert`, a deleted overload makes a `requires` expression false.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct Advice {
    char text[200];
};

} // namespace cleat::inline CLEAT_ABI::detail

// CLEAT_MISUSE_HINT(advice, template parameters...) is the template head of such an overload. GCC shows the advice
// because it prints a deleted function's template arguments, and Clang because it prints why a candidate is disabled.
#ifdef __clang__
#define CLEAT_MISUSE_HINT(advice, ...)                                                                                 \
    template <__VA_ARGS__>                                                                                             \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wgcc-compat\"")                              \
        __attribute__((enable_if(false, "cleat: " advice))) _Pragma("clang diagnostic pop")
#else
#define CLEAT_MISUSE_HINT(advice, ...)                                                                                 \
    template <__VA_ARGS__, ::cleat::detail::Advice = ::cleat::detail::Advice{"cleat: " advice}>
#endif

// The template head of a free function's overload `name(...)`, which is chosen only when no other overload fits. The
// declaration stays outside the macro, because GCC would add the macro's expansion to its message.
#define CLEAT_MISUSE_FALLBACK(advice) CLEAT_MISUSE_HINT(advice, class = void)
