/// \file
/// An object's deleter, callback and type information point into the shared library that made the object, so that
/// library must stay loaded. Every object that can outlive a call is made through this file.
#pragma once

#include <cleat/core/config.hpp>

#include <memory>

namespace cleat::inline CLEAT_ABI::detail {

/// Keeps the calling module loaded until the process ends.
CLEAT_PER_MODULE void keep_module_loaded() noexcept;

/// Returns a pointer that owns `object` and deletes it with `destroy`, and keeps the calling module loaded.
CLEAT_PER_MODULE std::shared_ptr<void> take_over(void* object, void (*destroy)(void*));

/// Works like `share`, for an object that is only kept or is reached through a cast. GCC needs about 1 MB for each type
/// of `std::shared_ptr`, and this function needs no new type.
template <class T, class... Args>
std::shared_ptr<void> share_untyped(Args&&... arguments) {
    if constexpr (requires(T & object) { object.weak_from_this(); }) {
        keep_module_loaded();
        return std::make_shared<T>(std::forward<Args>(arguments)...);
    } else {
        return take_over(new T(std::forward<Args>(arguments)...), [](void* ended) { delete static_cast<T*>(ended); });
    }
}

/// Works like `std::make_shared`, and keeps the calling module loaded. Most types share one kind of control block,
/// where `std::make_shared` would compile a control block for each type.
template <class T, class... Args>
std::shared_ptr<T> share(Args&&... arguments) {
    std::shared_ptr<void> owner = detail::share_untyped<std::remove_const_t<T>>(std::forward<Args>(arguments)...);
    T* const object = static_cast<T*>(owner.get());
    return {std::move(owner), object};
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/module_pin.ipp>
#endif
