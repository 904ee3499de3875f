/// \file
/// An object points into the code of the shared library that made it: its deleter, its callback, its type. So that
/// library must stay loaded. Whatever can outlive a call is made through this file.
#pragma once

#include <cleat/core/config.hpp>

#include <memory>

namespace cleat::inline CLEAT_ABI::detail {

/// Keeps the calling module loaded for good.
CLEAT_PER_MODULE void keep_module_loaded() noexcept;

/// Owns an object of any type, in a module that then stays loaded.
CLEAT_PER_MODULE std::shared_ptr<void> take_over(void* object, void (*destroy)(void*));

/// Like `std::make_shared`, which would compile a control block for every type.
template <class T, class... Args>
std::shared_ptr<T> share(Args&&... arguments) {
    if constexpr (requires(T & object) { object.weak_from_this(); }) {
        keep_module_loaded();
        return std::make_shared<T>(std::forward<Args>(arguments)...);
    } else {
        auto* const object = new std::remove_const_t<T>(std::forward<Args>(arguments)...);
        return {take_over(object, [](void* ended) { delete static_cast<T*>(ended); }), object};
    }
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/module_pin.ipp>
#endif
