/// \file
/// Calls a function when a scope ends, as `std::experimental::scope_exit` does.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class Function>
class ScopeExit {
public:
    explicit ScopeExit(Function function) noexcept : function_{function} {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { function_(); }

private:
    Function function_;
};

} // namespace cleat::inline CLEAT_ABI::detail
