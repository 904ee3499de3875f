/// \file
/// A struct's fields, and the OpenCL C that declares and checks them.
#pragma once

#include <cleat/core/detail/describe_type.hpp>
#include <cleat/core/detail/text.hpp>
#include <cleat/program/declared_struct.hpp>

#include <array>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A field that is not itself a struct, at any depth of nesting.
struct Leaf {
    std::string path; ///< Such as "bounds[0].low".
    std::size_t offset, size;
    TypeInfo type;       ///< For an array, the type of its elements.
    std::string extents; ///< Such as "[3][4]"; empty if the field is not an array.
};

/// Struct declarations, each after the structs that it contains. The three lists have an entry for each struct.
struct StructList {
    std::vector<std::string> names{}, declarations{};
    std::vector<std::size_t> sizes{};

    /// Appends the structs that are not listed yet. Throws if two different structs have the same name.
    void add(const StructList& more);
};

} // namespace detail

struct StructInfo {
    std::string name;
    std::size_t size = 0, alignment = 1;
    std::string declaration{}; ///< Ends in checks that fail to compile if the device's layout differs.
    std::vector<detail::Leaf> leaves{};
    std::vector<detail::Leaf> inner{}; ///< Its own fields that are structs, or arrays of structs.
    detail::StructList needed{};       ///< The structs that it contains, and then itself.
};

namespace detail {

struct Field {
    std::string_view name;
    std::size_t offset = 0, size = 0;
    TypeInfo element{};
    const StructInfo* nested = nullptr;
    std::string extents{}; ///< Such as "[3][4]".
    std::string first{};   ///< The subscripts of the first element, such as "[0][0]".
};

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Count>
inline constexpr bool is_std_array<std::array<T, Count>> = true;

template <class T>
Field describe_field(Field field) {
    if constexpr (std::is_array_v<T> || is_std_array<T>) {
        using Element = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;
        append(field.extents, {"[", std::size_t{sizeof(T)} / sizeof(Element), "]"});
        field.first += "[0]";
        return describe_field<Element>(std::move(field));
    } else if constexpr (DeclaredStruct<T>) {
        field.nested = &struct_of<T>();
        field.element = describe_type<T>();
        return field;
    } else {
        static_assert(DeviceData<T> && describe_type<T>().scalar != Scalar::none,
                      "cleat: a field is a number, a vector, an enum, a CLEAT_STRUCT or an array of those");
        field.element = describe_type<T>();
        return field;
    }
}

/// Returns a line that compiles only if the condition holds. The compiler's error then names what differs.
std::string requirement(const StructInfo& info, std::string_view subject, Pieces rule, Pieces condition);

/// Returns the requirement that the type `spelling` has the struct's size.
std::string size_check(const StructInfo& info, std::string_view spelling);

/// Returns the requirement that a field of the type `spelling` has the leaf's size and offset.
std::string place_check(const StructInfo& info, const Leaf& leaf, std::string_view spelling);

/// Describes a struct for `CLEAT_STRUCT`. The result is never destroyed, because a static `Program` may point to it.
const StructInfo* describe_struct(std::string_view name, std::size_t size, std::size_t alignment,
                                  std::initializer_list<Field> fields);

} // namespace detail
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/struct_info.ipp>
#endif
