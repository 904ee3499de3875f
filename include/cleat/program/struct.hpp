/// \file
/// `CLEAT_STRUCT`: one declaration that gives a C++ struct its OpenCL C text.
#pragma once

#include <cleat/core/error.hpp>
#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/each_field.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

/// Lists a struct's fields, all of them and in order, up to 64: `CLEAT_STRUCT(Body, position, mass);`
///
/// Write the macro right after the struct, in the struct's namespace or in the global namespace.
///
/// \snippet program.cpp CLEAT_STRUCT declared
/// \snippet program.cpp CLEAT_STRUCT
#define CLEAT_STRUCT(Type, ...)                                                                                        \
    [[maybe_unused]] inline const auto& cleat_describe_struct(::cleat::detail::StructTag<Type>) {                      \
        static const auto* const cleat_info = ::cleat::detail::describe_struct(                                        \
            #Type, sizeof(Type), alignof(Type), {CLEAT_DETAIL_EACH_FIELD(Type, __VA_ARGS__)});                         \
        return *cleat_info;                                                                                            \
    }                                                                                                                  \
    static_assert(::cleat::DeviceData<Type> && std::is_standard_layout_v<Type> && !std::is_union_v<Type>,              \
                  "cleat: CLEAT_STRUCT takes a struct that is trivially copyable and of standard layout")

/// \cond
#define CLEAT_DETAIL_FIELD(Type, field)                                                                                \
    ::cleat::detail::describe_field<std::remove_cv_t<decltype(Type::field)>>(                                          \
        {#field, offsetof(Type, field), sizeof(Type::field)}),
/// \endcond
