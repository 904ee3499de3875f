/// \file
/// The OpenCL C that converts an element, or a snippet's value, to the type of the result.
#pragma once

#include <cleat/algorithm/detail/type_text.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the expression `value`, of `lanes` lanes, converted to the type in which kernels hold `to`. A scalar becomes
/// the real part of a complex number, and every lane of a vector.
CLEAT_SETUP inline std::string converted_to(const ElementType& to, std::string_view value, std::size_t lanes) {
    const std::string type = held_name(to);
    if (lanes == to.lanes)
        return text({"convert_", type, "(", value, ")"});
    const std::string_view lane = row_of(to.is_half() ? Scalar::f32 : to.scalar).name;
    return text({"(", type, ")((", lane, ")", value, to.is_complex ? ", 0.0f)" : ")"});
}

/// Returns the expression `value` converted between two types, both as snippets see them. A `half` is not rounded.
CLEAT_SETUP inline std::string conversion_text(std::string_view value, const ElementType& from, const ElementType& to) {
    if (to.is_bool)
        return text({value, " != 0"});
    if (from.lanes <= 1 && to.lanes <= 1)
        return text({"(", held_name(to), ")", value});
    return as_seen(to, converted_to(to, as_held(from, value), from.lanes));
}

/// The types that a floating-point value and a 64-bit integer get where they are refused. No function returns these
/// types, so the build fails, and the compiler's log quotes the name.
inline constexpr std::string_view refused_real = "_Cleat_floating_point", refused_long = "_Cleat_long_integer";

/// An overloaded function that converts a snippet's value. OpenCL C has no implicit conversion between vector types, or
/// to a struct.
struct Conversion {
    std::string name;
    ElementType result;
    bool refuses_reals = false;
    bool refuses_longs = false; ///< Needs `refuses_reals`.

    /// Returns the definitions, for every scalar and for every type with as many lanes as the result. `elements` are
    /// the types that the program declares.
    [[nodiscard]] CLEAT_SETUP std::string source(std::span<const ElementType> elements, bool has_int64) const {
        std::string out = text({"#define ", name, "\n#if defined(__has_attribute)\n#if __has_attribute(overloadable)\n",
                                "#undef ", name, "\n"});
        if (refuses_reals)
            for (const std::string_view refused : {refused_real, refused_long})
                append(out, {"typedef struct { int unused; } ", refused, ";\n"});
        for (const ScalarRow& row : scalar_rows) {
            if (row.size == 0 || row.name == "half" || (!has_int64 && row.name.ends_with("long")))
                continue;
            const bool is_real = row.name == "float" || row.name == "double";
            append(out, {row.name == "double" ? "#ifdef cl_khr_fp64\n" : "", overload(row.name, is_real, "v", 1),
                         result.lanes > 1 ? overload(text({row.name, +result.lanes}), is_real, "v", result.lanes) : "",
                         row.name == "double" ? "#endif\n" : ""});
        }
        for (const ElementType& element : elements)
            if (element.is_complex && result.lanes == 2)
                out += overload(seen_name(element), true, as_held(element, "v"), 2);
        return out + "#endif\n#endif\n";
    }

private:
    [[nodiscard]] CLEAT_SETUP std::string overload(std::string_view type, bool is_real, std::string_view value,
                                                   std::size_t lanes) const {
        const std::string head = text({" __attribute__((overloadable)) ", name, "(", type, " v)"});
        if (is_real && refuses_reals)
            return text({refused_real, head, ";\n"});
        if (refuses_longs && type.find("long") != type.npos)
            return text({refused_long, head, ";\n"});
        return text({"static inline ", seen_name(result), head, " { return ",
                     as_seen(result, converted_to(result, value, lanes)), "; }\n"});
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
