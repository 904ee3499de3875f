/// \file
/// `CLEAT_STRUCT`: one declaration that gives a C++ struct its OpenCL C text.
#pragma once

#include <cleat/core/error.hpp>
#include <cleat/core/type_info.hpp>

#include <array>
#include <cstddef>

namespace cleat::inline CLEAT_ABI {

/// A struct whose fields `CLEAT_STRUCT` lists.
template <class T>
concept DeclaredStruct = DeviceData<T> && requires {
    cleat_describe_struct(detail::StructTag<T>{});
};

namespace detail {

/// A field that is no struct, at any depth.
struct Leaf {
    std::string path; ///< Such as "bounds[0].low".
    std::size_t offset, size;
    TypeInfo type; ///< For an array, of its elements.
    bool is_array;
};

struct StructInfo {
    std::string_view name;
    std::size_t size = 0;
    std::string declaration{}; ///< With checks that fail to compile where the device lays it out otherwise.
    std::string checks{};      ///< The checks alone, for a type named `cleat_subject`.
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

/// Text that compiles only where the device's type `spelling` is laid out as `info`. Each error names what differs.
CLEAT_COLD inline std::string layout_checks(const StructInfo& info, std::string_view spelling) {
    std::string out;
    const auto require = [&](std::string_view subject, Pieces rule, Pieces condition) {
        std::string label =
            text({"cleat_layout_", info.name, subject.empty() ? "" : "_", subject, text(rule), "_as_on_the_host"});
        for (char& letter : label)
            letter = letter == '.' || letter == '[' || letter == ']' ? '_' : letter;
        append(out, {"typedef char ", label, "[", text(condition), " ? 1 : -1];\n"});
    };
    require("", {"_must_have_", info.size, "_bytes"}, {"sizeof(", spelling, ") == ", info.size});
    for (const Leaf& leaf : info.leaves) {
        const std::string value = text({"((", spelling, "*)0)->", leaf.path});
        require(leaf.path, {"_must_have_", leaf.size, "_bytes_at_offset_", leaf.offset},
                {"sizeof(", value, ") == ", leaf.size, " && __builtin_offsetof(", spelling, ", ", leaf.path,
                 ") == ", leaf.offset});
        if (leaf.is_array || leaf.type.lanes != 1 || leaf.size < 4)
            continue;
        const char* const real = leaf.size == 4 ? "float" : "double";
        out += leaf.size == 4 ? "" : "#ifdef cl_khr_fp64\n";
        require(leaf.path, {"_must_be_", type_name(leaf.type)},
                {is_floating(leaf.type.scalar) ? "" : "!", "__builtin_types_compatible_p(__typeof__(", value, "), ",
                 real, ")"});
        out += leaf.size == 4 ? "" : "#endif\n";
    }
    return out;
}

/// The result is never destroyed, as a `Source` in a static may point to it.
CLEAT_COLD inline const StructInfo* describe_struct(std::string_view name, std::size_t size, std::size_t alignment,
                                                    std::initializer_list<Field> fields) {
    StructInfo info{trim(name.substr(name.rfind(':') + 1)), size};
    std::string body;
    for (const Field& field : fields) {
        append(body, {"    ", field.nested ? text({field.nested->name}) : type_name(field.element), " ", field.name,
                      field.extents, ";\n"});
        if (!field.nested) {
            info.leaves.push_back({text({field.name}), field.offset, field.size, field.element, !field.first.empty()});
            continue;
        }
        info.nested.push_back(field.nested);
        for (const Leaf& leaf : field.nested->leaves)
            info.leaves.push_back({text({field.name, field.first, ".", leaf.path}), field.offset + leaf.offset,
                                   leaf.size, leaf.type, leaf.is_array});
    }
    info.declaration = text({"typedef struct __attribute__((aligned(", alignment, "))) ", info.name, " {\n", body, "} ",
                             info.name, ";\n", layout_checks(info, info.name)});
    info.checks = layout_checks(info, "cleat_subject");
    return new StructInfo{std::move(info)};
}

/// Adds a struct to a list once, after the structs in it.
CLEAT_COLD inline void add_struct(std::vector<const StructInfo*>& list, const StructInfo* info) {
    for (const StructInfo* inner : info->nested)
        add_struct(list, inner);
    for (const StructInfo* listed : list) {
        if (listed->declaration == info->declaration)
            return;
        if (listed->name == info->name)
            fail(CL_INVALID_VALUE, {"one source cannot declare two different structs named ", info->name});
    }
    list.push_back(info);
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI

/// Lists a struct's fields, all of them and in order, up to 64: `CLEAT_STRUCT(Body, position, mass);`
///
/// It goes right after the struct, in its namespace or the global one.
#define CLEAT_STRUCT(Type, ...)                                                                                        \
    [[maybe_unused]] inline const auto& cleat_describe_struct(::cleat::detail::StructTag<Type>) {                      \
        static const auto* const cleat_info = ::cleat::detail::describe_struct(                                        \
            #Type, sizeof(Type), alignof(Type), {CLEAT_DETAIL_SCAN(CLEAT_DETAIL_FIELDS(Type, __VA_ARGS__, ))});        \
        return *cleat_info;                                                                                            \
    }                                                                                                                  \
    static_assert(::cleat::DeviceData<Type> && std::is_standard_layout_v<Type> && !std::is_union_v<Type>,              \
                  "cleat: CLEAT_STRUCT takes a struct that is trivially copyable and of standard layout")

/// \cond
// Each scan of the text expands one more field.
#define CLEAT_DETAIL_SCAN(...)                                                                                         \
    CLEAT_DETAIL_SCAN16(CLEAT_DETAIL_SCAN16(CLEAT_DETAIL_SCAN16(CLEAT_DETAIL_SCAN16(__VA_ARGS__))))
#define CLEAT_DETAIL_SCAN16(...)                                                                                       \
    CLEAT_DETAIL_SCAN4(CLEAT_DETAIL_SCAN4(CLEAT_DETAIL_SCAN4(CLEAT_DETAIL_SCAN4(__VA_ARGS__))))
#define CLEAT_DETAIL_SCAN4(...)                                                                                        \
    CLEAT_DETAIL_SCAN1(CLEAT_DETAIL_SCAN1(CLEAT_DETAIL_SCAN1(CLEAT_DETAIL_SCAN1(__VA_ARGS__))))
#define CLEAT_DETAIL_SCAN1(...) __VA_ARGS__
#define CLEAT_DETAIL_CALL ()
#define CLEAT_DETAIL_MORE() CLEAT_DETAIL_FIELDS
#define CLEAT_DETAIL_FIELDS(Type, field, ...)                                                                          \
    ::cleat::detail::describe_field<std::remove_cv_t<decltype(Type::field)>>(                                          \
        {#field, offsetof(Type, field), sizeof(Type::field)}),                                                         \
        __VA_OPT__(CLEAT_DETAIL_MORE CLEAT_DETAIL_CALL(Type, __VA_ARGS__))
/// \endcond
