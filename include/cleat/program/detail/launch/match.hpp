/// \file
/// Whether an argument's type suits a parameter.
#pragma once

#include <cleat/program/argument_type.hpp>

namespace cleat::inline CLEAT_ABI::detail {

enum class Mismatch { none, kind, type, size };

/// Compares two types of which at least one is a struct. Only their sizes can be compared, and the type of the numbers
/// if `given` is an array.
constexpr Mismatch match_struct(const TypeInfo& given, const TypeInfo& wanted) {
    if (given.made_of != Scalar::none && wanted.scalar != Scalar::none && given.made_of != wanted.scalar &&
        !given.is_pixel)
        return Mismatch::type;
    return given.size == wanted.size ? Mismatch::none : Mismatch::size;
}

constexpr Mismatch match_value(const TypeInfo& given, const TypeInfo& wanted) {
    if ((given.lanes == 1) != (wanted.lanes == 1))
        return Mismatch::type;
    if (given.scalar == Scalar::none || wanted.scalar == Scalar::none)
        return match_struct(given, wanted);
    const bool convertible = given.lanes == 1 && wanted.lanes == 1; // its value is checked when it is set
    return convertible || same_type(given, wanted) ? Mismatch::none : Mismatch::type;
}

/// Returns the scalar type that a type consists of, or `none` for a pixel or a struct of unknown content.
constexpr Scalar numbers_of(const TypeInfo& type) {
    return type.scalar != Scalar::none || type.is_pixel ? type.scalar : type.made_of;
}

/// Whether two scalar types are the same, or are integers of the same size.
constexpr bool are_alike(Scalar a, Scalar b) {
    return a == b || (!is_floating(a) && !is_floating(b) && row_of(a).size == row_of(b).size);
}

/// Whether the type is `std::byte`, which stands for memory of no particular type.
constexpr bool is_untyped(const TypeInfo& type) { return type.scalar == Scalar::u8 && type.made_of == Scalar::i8; }

constexpr Mismatch match_elements(const TypeInfo& given, const TypeInfo& wanted) {
    if (is_untyped(given))
        return Mismatch::none;
    if (wanted.scalar == Scalar::none && wanted.made_of != Scalar::none && numbers_of(given) != Scalar::none &&
        wanted.size == row_of(wanted.made_of).size)
        return are_alike(numbers_of(given), wanted.made_of) ? Mismatch::none : Mismatch::type; // bool or size_t
    // Arrays, complex numbers and pixels are laid out as consecutive numbers, as a vector is. An array of three numbers
    // is not, because a vector of three lanes is padded.
    if (given.made_of != Scalar::none && given.made_of == wanted.scalar && wanted.lanes != 3 &&
        (wanted.lanes == 1 || std::has_single_bit(given.size)))
        return Mismatch::none;
    if (given.scalar == Scalar::none || wanted.scalar == Scalar::none)
        return match_struct(given, wanted);
    const bool half_bits = given.scalar == Scalar::u16 && wanted.scalar == Scalar::f16; // cl_half is cl_ushort
    if (given.scalar != wanted.scalar && !half_bits)
        return Mismatch::type;
    // Three lanes are padded to four, so tightly packed triples would be misread.
    return wanted.lanes == 3 && given.size != wanted.size ? Mismatch::size : Mismatch::none;
}

/// Compares elements with an array or an enum, of which only the type of the numbers is known. Bytes suit both.
constexpr Mismatch match_numbers(Scalar given, Scalar wanted) {
    const bool half_bits = given == Scalar::u16 && wanted == Scalar::f16;
    return wanted == Scalar::none || row_of(given).size <= 1 || are_alike(given, wanted) || half_bits ? Mismatch::none
                                                                                                      : Mismatch::type;
}

/// Compares an argument with a parameter. `type_name` is the name of the parameter's type, which matters only for
/// images.
constexpr Mismatch match(const ArgumentType& given, ParameterKind kind, const TypeInfo& wanted,
                         std::string_view type_name) {
    if (given.kind != kind) {
        // A name that could not be resolved may be a typedef of sampler_t.
        const bool open = kind == ParameterKind::value && wanted.size == 0 && given.kind == ParameterKind::sampler;
        return open || kind == ParameterKind::unknown || given.kind == ParameterKind::unknown ? Mismatch::none
                                                                                              : Mismatch::kind;
    }
    if (kind == ParameterKind::image) {
        const bool builtin =
            type_name.starts_with("image") && type_name.ends_with("_t") && type_name.size() > 8 && type_name[6] == 'd';
        if (!builtin || given.image_type.empty())
            return Mismatch::none;
        // Whether an image holds depth depends on its format, which is checked when the argument is set.
        type_name.remove_suffix(type_name.ends_with("_depth_t") ? 8 : 2);
        return given.image_type.substr(0, given.image_type.size() - 2) == type_name ? Mismatch::none : Mismatch::type;
    }
    if (given.type.size == 0 || wanted.size == 0)
        return wanted.size == 0 ? match_numbers(numbers_of(given.type), wanted.made_of) : Mismatch::none;
    return kind == ParameterKind::value ? match_value(given.type, wanted) : match_elements(given.type, wanted);
}

inline Mismatch match(const ArgumentType& given, const Parameter& parameter) {
    return match(given, parameter.kind, parameter.type, parameter.type_name);
}

/// Returns the name of an argument's type for a message, such as "Buffer<int>".
std::string describe(const ArgumentType& given);

/// Returns the reason why an argument does not match, which follows "kernel ..., argument ...: " in the message.
std::string explain_mismatch(const ArgumentType& given, const Parameter& parameter);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/match.ipp>
#endif
