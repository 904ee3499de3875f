/// \file
/// A struct's fields, and the OpenCL C that declares and checks them.
#pragma once

#include <cleat/core/detail/describe_type.hpp>
#include <cleat/core/detail/text.hpp>
#include <cleat/program/declared_struct.hpp>

#include <array>

namespace cleat::inline CLEAT_ABI::detail {

/// A field that is no struct, at any depth.
struct Leaf {
    std::string path; ///< Such as "bounds[0].low".
    std::size_t offset, size;
    TypeInfo type;       ///< For an array, of its elements.
    std::string extents; ///< Such as "[3][4]"; empty for no array.
};

struct StructInfo {
    std::string name;
    std::size_t size = 0, alignment = 1;
    std::string declaration{}; ///< With checks that fail to compile where the device lays it out otherwise.
    std::string checks{};      ///< For a type named `cleat_subject`: of the layout, and of the kind of each field.
    std::vector<Leaf> leaves{};
    std::vector<const StructInfo*> nested{};
};

struct Field {
    std::string_view name;
    std::size_t offset = 0, size = 0;
    TypeInfo element{};
    const StructInfo* nested = nullptr;
    std::string extents{}; ///< Such as "[3][4]".
    std::string first{};   ///< Such as "[0][0]".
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
        return field;
    } else {
        static_assert(DeviceData<T> && describe_type<T>().scalar != Scalar::none,
                      "cleat: a field is a number, a vector, an enum, a CLEAT_STRUCT or an array of those");
        field.element = describe_type<T>();
        return field;
    }
}

/// The result is never destroyed, as a `Source` in a static may point to it.
const StructInfo* describe_struct(std::string_view name, std::size_t size, std::size_t alignment,
                                  std::initializer_list<Field> fields);

/// Adds a struct to a list once, after the structs in it.
void add_struct(std::vector<const StructInfo*>& list, const StructInfo* info);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/struct_info.ipp>
#endif
