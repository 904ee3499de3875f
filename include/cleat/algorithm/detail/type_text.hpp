/// \file
/// The names that elements have in OpenCL C.
#pragma once

#include <cleat/algorithm/detail/element_type.hpp>
#include <cleat/algorithm/detail/kernels/complex.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the widest type of up to 16 bytes whose size divides `bytes`. Every device has these types.
constexpr std::string_view word_name(std::size_t bytes) {
    constexpr std::string_view names[] = {"uchar", "ushort", "uint", "uint2", "uint4"};
    return names[std::countr_zero(bytes | sizeof(cl_uint4))];
}

/// Returns the element's name for messages.
CLEAT_SETUP inline std::string plain_name(const ElementType& element) {
    if (element.declared)
        return element.declared().name;
    if (element.is_complex)
        return text({"std::complex<", row_of(element.scalar).name, ">"});
    return element.is_bool ? "bool" : type_name({element.scalar, element.lanes, false, element.size});
}

/// Returns the element's type in memory. A `half` is stored as `ushort`, because few devices compute with `half` and
/// all can convert it. A struct gets an alias, because its own name may be a macro of the kernels.
CLEAT_SETUP inline std::string stored_name(const ElementType& element) {
    if (element.size == 0)
        return "INDEX";
    if (element.word != 0)
        return element.word == element.size ? text({word_name(element.word)})
                                            : text({"cleat_words_", element.size, "_", element.word});
    if (element.declared)
        return text({"_Cleat_struct_", element.declared().name});
    return type_name(vector_type(element.is_half() ? Scalar::u16 : element.scalar, element.lanes));
}

/// Returns the element's type in the kernels' variables.
CLEAT_SETUP inline std::string held_name(const ElementType& element) {
    return element.is_half() ? type_name(vector_type(Scalar::f32, element.lanes)) : stored_name(element);
}

/// Returns the element's type in a snippet.
CLEAT_SETUP inline std::string seen_name(const ElementType& element) {
    if (element.is_complex)
        return text({"struct c", row_of(element.scalar).name});
    return element.is_bool ? "bool" : held_name(element);
}

/// Returns a call of `function`, or only its argument if `function` is empty.
CLEAT_SETUP inline std::string called(std::string_view function, std::string_view arguments) {
    return function.empty() ? text({arguments}) : text({function, "(", arguments, ")"});
}

/// Returns the expression that hands a kernel's `value` to a snippet.
CLEAT_SETUP inline std::string as_seen(const ElementType& element, std::string_view value) {
    return element.is_complex ? text({"cleat_complex(", value, ")"}) : text({value});
}

/// Returns the expression that hands a snippet's `value` to a kernel.
CLEAT_SETUP inline std::string as_held(const ElementType& element, std::string_view value) {
    return element.is_complex ? text({"cleat_lanes(", value, ")"}) : text({value});
}

/// Returns the type that a snippet's pointer to the element points to.
CLEAT_SETUP inline std::string pointed_name(const ElementType& element) {
    return element.is_half() ? "half" : seen_name(element);
}

/// Returns the name of the function that converts "from" or "to" the stored type, or "" if no conversion is needed.
CLEAT_SETUP inline std::string converter(const ElementType& element, std::string_view direction) {
    return element.is_half() ? text({"cleat_", direction, "_", plain_name(element)}) : "";
}

/// Returns the OpenCL C declarations that the names above need for this element.
CLEAT_SETUP inline std::string declarations_for(const ElementType& element) {
    const std::string stored = stored_name(element);
    if (element.declared)
        return text({"typedef ", element.declared().name, " ", stored, ";\n"});
    if (element.word != 0 && element.word != element.size)
        return text({"typedef struct { ", word_name(element.word), " words[", element.size / element.word, "]; } ",
                     stored, ";\n"});
    if (const std::string_view part = row_of(element.scalar).name; element.is_complex)
        return text({"#define C c", part, "\n#define R ", part, "\n#define R2 ", stored, complex_source});
    if (!element.is_half())
        return "";
    const std::string held = held_name(element), name = plain_name(element);
    return text({"static inline ", held, " ", converter(element, "from"), "(", stored, " bits) { return vload_", name,
                 "(0, (const half*)&bits); }\nstatic inline ", stored, " ", converter(element, "to"), "(", held,
                 " value) { ", stored, " bits; vstore_", name, "(value, 0, (half*)&bits); return bits; }\n"});
}

} // namespace cleat::inline CLEAT_ABI::detail
