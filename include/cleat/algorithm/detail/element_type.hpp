/// \file
/// A run-time description of an element type.
#pragma once

#include <cleat/algorithm/element.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// An element type as kernels see it. A size of 0 means "no element".
struct ElementType {
    Scalar scalar = Scalar::none;
    unsigned char lanes = 0;
    bool is_bool = false;
    bool is_complex = false; ///< Kernels hold a complex number as two lanes, and snippets see a struct.
    std::uint32_t word = 0;  ///< If not 0, kernels only copy the element, in words of this many bytes.
    std::size_t size = 0;
    const StructInfo& (*declared)() = nullptr;

    [[nodiscard]] constexpr bool is_real() const { return is_floating(scalar); }
    [[nodiscard]] constexpr bool is_integer() const { return lanes != 0 && !is_real() && !is_bool; }
    [[nodiscard]] constexpr bool is_half() const { return scalar == Scalar::f16; }
    [[nodiscard]] constexpr bool is_signed() const { return !is_real() && static_cast<int>(scalar) % 2 != 0; }
    /// The size of the element in a kernel's variable. Kernels compute with `float` where elements are `half`.
    [[nodiscard]] constexpr std::size_t held_size() const { return is_half() ? 2 * size : size; }

    bool operator==(const ElementType&) const = default;
};

template <DeviceData T>
constexpr ElementType describe_element() {
    if constexpr (ComplexNumber<T> && !DeclaredStruct<T>) {
        return {.scalar = type_of<typename T::value_type>.scalar, .lanes = 2, .is_complex = true, .size = sizeof(T)};
    } else {
        constexpr TypeInfo type = type_of<T>;
        return {type.scalar, type.lanes, std::is_same_v<T, bool>, false, 0, sizeof(T), type.declared};
    }
}

template <DeviceData T>
inline constexpr ElementType element_of = describe_element<T>();

/// Returns the unsigned integer type of 1, 2, 4 or 8 bytes.
constexpr ElementType unsigned_element(std::size_t size) {
    return {.scalar = static_cast<Scalar>(2 * std::countr_zero(size) + 2), .lanes = 1, .size = size};
}

/// Returns the type in which kernels copy an element without changing its bits.
constexpr ElementType stored_form(const ElementType& element) {
    return element.is_half() ? ElementType{.scalar = Scalar::u16, .lanes = element.lanes, .size = element.size}
                             : element;
}

/// Returns the type in which kernels compute with an element.
constexpr ElementType held_form(const ElementType& element) {
    return element.is_half() ? ElementType{.scalar = Scalar::f32, .lanes = element.lanes, .size = 2 * element.size}
                             : element;
}

template <class From, class To>
constexpr void check_converts() {
    static_assert(std::is_same_v<From, To> || !(DeclaredStruct<From> || DeclaredStruct<To>),
                  "cleat: a struct converts to no other type");
    static_assert(DeclaredStruct<From> || DeclaredStruct<To> || element_of<From>.lanes == element_of<To>.lanes ||
                      (ScalarData<From> && element_of<To>.is_complex),
                  "cleat: the input and the result must have the same number of lanes");
}

} // namespace cleat::inline CLEAT_ABI::detail
