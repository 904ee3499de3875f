/// \file
/// Works out the OpenCL C type of a C++ type or of a name.
#pragma once

#include <cleat/core/device_data.hpp>
#include <cleat/core/vector.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

struct ScalarRow {
    std::string_view name;
    std::size_t size;
};

/// The name and size of each scalar type, in the order of `Scalar`.
inline constexpr ScalarRow scalar_rows[] = {{"", 0},       {"char", 1}, {"uchar", 1}, {"short", 2},
                                            {"ushort", 2}, {"int", 4},  {"uint", 4},  {"long", 8},
                                            {"ulong", 8},  {"half", 2}, {"float", 4}, {"double", 8}};

constexpr const ScalarRow& row_of(Scalar scalar) { return scalar_rows[static_cast<std::size_t>(scalar)]; }

constexpr bool is_floating(Scalar scalar) { return scalar >= Scalar::f16; }

/// Whether a type is known to be a struct or a union, and is not just a row of numbers.
constexpr bool is_struct(const TypeInfo& type) {
    return type.size != 0 && type.scalar == Scalar::none && type.made_of == Scalar::none;
}

constexpr TypeInfo vector_type(Scalar scalar, std::size_t lanes, bool khronos = false) {
    return {scalar, static_cast<unsigned char>(lanes), khronos, row_of(scalar).size * (lanes == 3 ? 4 : lanes)};
}

/// Describes a vector of `lanes` values of type `lane`, or a struct of `size` bytes if OpenCL C has no such vector.
constexpr TypeInfo vector_of(const TypeInfo& lane, std::size_t lanes, std::size_t size, bool khronos) {
    const bool exists = lane.lanes == 1 && lanes > 1 && lanes <= 16 && (lanes == 3 || std::has_single_bit(lanes));
    const TypeInfo type = exists ? vector_type(lane.scalar, lanes, khronos) : TypeInfo{};
    return type.size == size ? type : TypeInfo{.size = size, .made_of = lane.scalar};
}

template <class T>
inline constexpr std::size_t vector_lanes = 0;
template <class T, std::size_t Lanes>
inline constexpr std::size_t vector_lanes<Vector<T, Lanes>> = Lanes;

template <class T>
constexpr TypeInfo describe_type() {
    if constexpr (std::is_same_v<T, std::byte>) {
        TypeInfo type = vector_type(Scalar::u8, 1);
        type.made_of = Scalar::i8;
        return type;
    } else if constexpr (std::is_enum_v<T>) {
        return describe_type<std::underlying_type_t<T>>();
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        // Plain char is OpenCL C's char, whatever its sign on the host.
        constexpr bool has_sign = std::is_signed_v<T> || std::is_same_v<T, char>;
        return vector_type(static_cast<Scalar>(2 * std::countr_zero(sizeof(T)) + (has_sign ? 1 : 2)), 1);
    } else if constexpr (std::is_same_v<T, half> || std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return vector_type(sizeof(T) == 2 ? Scalar::f16 : sizeof(T) == 4 ? Scalar::f32 : Scalar::f64, 1);
    } else if constexpr (vector_lanes<T> != 0) {
        return vector_of(describe_type<std::remove_cvref_t<decltype(T{}[0])>>(), vector_lanes<T>, sizeof(T), false);
    } else if constexpr (KhronosVector<T>) {
        using Lanes = decltype(T::s);
        return vector_of(describe_type<std::remove_extent_t<Lanes>>(), std::extent_v<Lanes>, sizeof(T), true);
    } else if constexpr (requires { cleat_describe_struct(StructTag<T>{}); }) {
        return {.size = sizeof(T), .declared = struct_of<T>};
    } else if constexpr (requires(T value) {
                             typename T::value_type;
                             requires requires { value.data(); } || requires {
                                 value.imag();
                             };
                         }) {
        constexpr TypeInfo part = describe_type<typename T::value_type>();
        return {.size = sizeof(T), .made_of = part.scalar != Scalar::none ? part.scalar : part.made_of};
    } else if constexpr (requires {
                             typename T::channel_type;
                             T::format;
                         }) {
        return {.size = sizeof(T), .made_of = describe_type<typename T::channel_type>().scalar, .is_pixel = true};
    } else {
        return {.size = sizeof(T)};
    }
}

/// Returns the scalar or vector type that has exactly this name, or a `TypeInfo` of size 0.
CLEAT_SETUP constexpr TypeInfo parse_type(std::string_view name) {
    constexpr std::string_view suffixes[] = {"", "2", "3", "4", "8", "16"};
    constexpr std::size_t lanes[] = {1, 2, 3, 4, 8, 16};
    for (std::size_t index = 1; index < std::size(scalar_rows); ++index)
        for (std::size_t shape = 0; shape < std::size(lanes) && name.starts_with(scalar_rows[index].name); ++shape)
            if (name.substr(scalar_rows[index].name.size()) == suffixes[shape])
                return vector_type(static_cast<Scalar>(index), lanes[shape]);
    return {};
}

/// Whether a value of type `given` has the same bytes and meaning as type `wanted`. Both are scalars or vectors.
constexpr bool same_type(const TypeInfo& given, const TypeInfo& wanted) {
    const bool half_bits = given.scalar == Scalar::u16 && wanted.scalar == Scalar::f16; // cl_half is cl_ushort
    return (given.scalar == wanted.scalar || (half_bits && (given.lanes == 1 || given.khronos))) &&
           (given.lanes == wanted.lanes || ((given.khronos || wanted.khronos) && given.size == wanted.size));
}

} // namespace cleat::inline CLEAT_ABI::detail
