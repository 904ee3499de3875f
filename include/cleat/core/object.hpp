/// \file
/// What every class that wraps a `cl_*` handle has in common.
#pragma once

#include <cleat/core/detail/query.hpp>
#include <cleat/core/shared.hpp>

#include <iosfwd>

namespace cleat::inline CLEAT_ABI {

/// The base of every class that wraps a `cl_*` handle of type `Raw`. Copies share the driver's object, and the state
/// that cleat keeps about that object. Only cleat's own classes derive from it.
///
/// `State` has a member `handle`. `Derived` has a static `from_handle(Handle<Raw>)`, which reads the rest of the state
/// from the driver.
template <class Derived, class Raw, class State>
class DriverObject : public SharedObject<Derived, State> {
public:
    /// Wraps a raw handle and takes over one reference to it. The reference is released if this call throws. A null
    /// handle gives an empty object.
    [[nodiscard]] static Derived adopt(Raw raw) {
        return detail::Internals::from_handle<Derived>(detail::Handle<Raw>{raw});
    }

    /// Wraps a raw handle and adds a reference to it. A null handle gives an empty object.
    [[nodiscard]] static Derived retain(Raw raw) {
        return detail::Internals::from_handle<Derived>(detail::Handle<Raw>::retain(raw));
    }

    /// Returns the raw handle without adding a reference. Throws an `Error` if the object is empty.
    [[nodiscard]] Raw native() const { return this->state().handle.get(); }

    /// Returns the answer to a standard query, such as `device.info<CL_DEVICE_NAME>()`. The result has the type that
    /// OpenCL gives for the query, with a `std::string` for text and a `std::vector` for an array. Throws an `Error` if
    /// the driver does not answer.
    template <cl_uint Name>
    [[nodiscard]] auto info() const {
        return detail::query<Name>(native());
    }

    /// Returns the answer to any query, such as a vendor's, as a `T`: a plain value, a `std::vector` of plain values,
    /// or a `std::string`. Throws an `Error` if the driver does not answer.
    template <class T>
    [[nodiscard]] T info(cl_uint name) const {
        return detail::query<T>(native(), name);
    }

    /// Whether `a` and `b` refer to the same object of the driver.
    friend bool operator==(const DriverObject& a, const DriverObject& b) noexcept {
        return detail::Internals::identity(a) == detail::Internals::identity(b);
    }

    /// Prints a one-line description of the object.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const DriverObject& object) {
        return out << (object ? object.description()
                              : detail::text({"empty ", detail::Internals::class_name<Derived>()}));
    }

private:
    friend detail::Internals;
    [[nodiscard]] std::string description() const { return describe(this->state()); }
};

namespace detail {

template <class Derived, class Raw, class State>
void accept_object(const DriverObject<Derived, Raw, State>&);

template <class T>
concept IsObject = requires(const T& object) {
    detail::accept_object(object);
};

} // namespace detail
} // namespace cleat::inline CLEAT_ABI

/// \cond
// Hashes the identity of the driver's object, so that cleat's objects can be keys.
template <cleat::detail::IsObject T>
struct std::hash<T> {
    std::size_t operator()(const T& object) const noexcept {
        return std::hash<const void*>{}(cleat::detail::Internals::identity(object));
    }
};
/// \endcond
