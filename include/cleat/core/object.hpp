/// \file
/// What every class that wraps a `cl_*` handle has in common.
#pragma once

#include <cleat/core/detail/query.hpp>
#include <cleat/core/shared.hpp>

#include <iosfwd>

namespace cleat::inline CLEAT_ABI::detail {

namespace base {

/// A shared handle. Copies share the driver's object and what is known of it.
///
/// `State` has a member `handle`. `Derived` has a static `from_handle(Handle<Raw>)`, which reads what it needs to know
/// from the driver.
template <class Derived, class Raw, class State>
class Object : public Shared<Derived, State> {
public:
    /// Takes over one reference to a raw handle, even if it throws. Null gives an empty object.
    [[nodiscard]] static Derived adopt(Raw raw) { return Internals::from_handle<Derived>(Handle<Raw>{raw}); }

    /// Adds a reference to a raw handle. Null gives an empty object.
    [[nodiscard]] static Derived retain(Raw raw) { return Internals::from_handle<Derived>(Handle<Raw>::retain(raw)); }

    /// The raw handle, with no reference added.
    [[nodiscard]] Raw native() const { return this->state().handle.get(); }

    /// A standard query, such as `info<CL_DEVICE_NAME>()`, in its own type.
    template <cl_uint Name>
    [[nodiscard]] auto info() const {
        return query<Name>(native());
    }

    /// Any query, such as a vendor's, read as `T`: a plain value, a `std::vector` of them, or a `std::string`.
    template <class T>
    [[nodiscard]] T info(cl_uint name) const {
        return query<T>(native(), name);
    }

    /// Compares identity.
    friend bool operator==(const Object& a, const Object& b) noexcept {
        return Internals::identity(a) == Internals::identity(b);
    }

    /// Prints a one-line description.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Object& object) {
        return out << (object ? object.description() : text({"empty ", Internals::class_name<Derived>()}));
    }

private:
    friend Internals;
    [[nodiscard]] std::string description() const { return describe(this->state()); }
};

} // namespace base

using base::Object;

template <class Derived, class Raw, class State>
void accept_object(const Object<Derived, Raw, State>&);

template <class T>
concept IsObject = requires(const T& object) {
    detail::accept_object(object);
};

} // namespace cleat::inline CLEAT_ABI::detail

/// \cond
// Hashes identity, so that objects can be keys.
template <cleat::detail::IsObject T>
struct std::hash<T> {
    std::size_t operator()(const T& object) const noexcept {
        return std::hash<const void*>{}(cleat::detail::Internals::identity(object));
    }
};
/// \endcond
