/// \file
/// `CLEAT_STRUCT`: one declaration that gives a C++ struct its OpenCL C text.
#pragma once

#include <cleat/core/error.hpp>
#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {} // namespace cleat::inline CLEAT_ABI::detail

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
