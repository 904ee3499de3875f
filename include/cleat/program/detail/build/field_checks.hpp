/// \file
/// Lines of OpenCL C that compile only if the type `cleat_subject` agrees with a `CLEAT_STRUCT`.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The macros that `kind_check` uses.
inline constexpr std::string_view field_check_macros = R"(
#define CLEAT_IS(F, K, E) (__builtin_types_compatible_p(F, K) + __builtin_types_compatible_p(F, K[]) + __builtin_types_compatible_p(F, K E))
#define CLEAT_VECTOR(F, K, E) (CLEAT_IS(F, K##2, E) + CLEAT_IS(F, K##3, E) + CLEAT_IS(F, K##4, E) + CLEAT_IS(F, K##8, E) + CLEAT_IS(F, K##16, E))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CLEAT_WITH_16(x) x
#else
#define CLEAT_WITH_16(x) 0
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLEAT_WITH_64(x) x
#else
#define CLEAT_WITH_64(x) 0
#endif
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64) || defined(__opencl_c_int64)
#define CLEAT_WITH_LONG(x) x
#else
#define CLEAT_WITH_LONG(x) 0
#endif
)";

/// Whether a kernel's field of the scalar `theirs` is incompatible with the host's field of the type `own`. Integers
/// may differ in sign, small integers may be packed into a larger one, bytes may stand for anything, and a `half` may
/// be stored as its bits.
constexpr bool is_other_kind(const TypeInfo& own, Scalar theirs, bool as_vector) {
    const auto pair = [&](Scalar a, Scalar b) {
        return (own.scalar == a && theirs == b) || (own.scalar == b && theirs == a);
    };
    if (own.scalar == theirs || pair(Scalar::f16, Scalar::u16) || own.size == 1 ||
        (row_of(theirs).size == 1 && !as_vector))
        return false;
    return is_floating(own.scalar) || is_floating(theirs) ||
           (as_vector && own.lanes > 1 && row_of(own.scalar).size != row_of(theirs).size);
}

/// Returns the requirement that a field holds the host's kind of number. A field whose type is one of the kernel's own
/// structs or enums always passes.
CLEAT_SETUP inline std::string kind_check(const StructInfo& host, const Leaf& leaf) {
    std::string others = "(0";
    for (std::size_t index = 1; index < std::size(scalar_rows); ++index) {
        const auto theirs = static_cast<Scalar>(index);
        const char* const guard = theirs == Scalar::f16      ? "CLEAT_WITH_16"
                                  : theirs == Scalar::f64    ? "CLEAT_WITH_64"
                                  : row_of(theirs).size == 8 ? "CLEAT_WITH_LONG"
                                                             : "";
        for (const bool as_vector : {false, true})
            if (is_other_kind(leaf.type, theirs, as_vector))
                append(others, {" + ", guard, as_vector ? "(CLEAT_VECTOR(" : "(CLEAT_IS(",
                                "__typeof__(((cleat_subject*)0)->", leaf.path, "), ", row_of(theirs).name, ", ",
                                leaf.extents.empty() ? "[]" : leaf.extents.c_str(), "))"});
    }
    return requirement(host, leaf.path, {"_must_be_", type_name(leaf.type)}, {others, ") == 0"});
}

/// The checks of a struct are numbered: its leaves, then its inner structs, then its size.
inline std::size_t check_count(const StructInfo& host) { return host.leaves.size() + host.inner.size() + 1; }

/// Returns the field that a check is about, or null for the check of the size.
CLEAT_SETUP inline const Leaf* checked_field(const StructInfo& host, std::size_t check) {
    if (check < host.leaves.size())
        return &host.leaves[check];
    return check + 1 < check_count(host) ? &host.inner[check - host.leaves.size()] : nullptr;
}

/// Returns the lines of `count` checks. The offset of an inner struct is checked because the kernel may have a vector
/// or an array in its place, and then has none of its leaves.
CLEAT_SETUP inline std::string check_lines(const StructInfo& host, std::size_t first, std::size_t count) {
    std::string lines = text({field_check_macros});
    for (std::size_t check = first; check < first + count; ++check) {
        const Leaf* const field = checked_field(host, check);
        if (!field)
            lines += size_check(host, "cleat_subject");
        else if (check < host.leaves.size())
            append(lines, {place_check(host, *field, "cleat_subject"), kind_check(host, *field)});
        else
            lines += requirement(host, field->path, {"_must_be_at_offset_", field->offset},
                                 {"__builtin_offsetof(cleat_subject, ", field->path, ") == ", field->offset});
    }
    return lines;
}

} // namespace cleat::inline CLEAT_ABI::detail
