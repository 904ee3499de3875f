/// \file
/// An object points into the code of the shared library that made it: its deleter, its callback, its type. So that
/// library must stay loaded. Whatever can outlive a call is made through this file.
#pragma once

#include <cleat/core/config.hpp>

#include <memory>

namespace cleat::inline CLEAT_ABI::detail {

/// Keeps the calling module loaded for good.
CLEAT_PER_MODULE void stay_loaded() noexcept;

/// `std::make_shared`, in a module that then stays loaded.
template <class T, class... Args>
std::shared_ptr<T> share(Args&&... arguments) {
    stay_loaded();
    return std::make_shared<T>(std::forward<Args>(arguments)...);
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/resident.ipp>
#endif
