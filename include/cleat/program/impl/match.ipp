#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/program/detail/launch/match.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ArgumentType& given) {
    if (!given.image_type.empty())
        return text({given.name, " (", given.image_type, ")"});
    if (given.type.size == 0)
        return std::string{given.name};
    return given.name.empty() ? type_name(given.type) : text({given.name, "<", type_name(given.type), ">"});
}

CLEAT_INLINE std::string explain_mismatch(const ArgumentType& given, const Parameter& parameter) {
    constexpr const char* takes[] = {"", "a value", "a Buffer", "a Local<T>{count}", "an Image", "a Sampler"};
    std::string out = text({"got ", describe(given)});
    const Mismatch mismatch = match(given, parameter);
    if (mismatch == Mismatch::kind)
        append(out, {", and it takes ", takes[static_cast<int>(parameter.kind)]});
    else if (mismatch == Mismatch::size)
        append(out, {": the element size is ", given.type.size, " bytes on the host and ", parameter.type.size,
                     " bytes in the kernel"});
    else if (parameter.type.size == 0 && parameter.type.made_of != Scalar::none)
        append(out, {", and its elements are made of ", row_of(parameter.type.made_of).name});
    else if (parameter.type.scalar == Scalar::none && parameter.type.made_of != Scalar::none)
        append(out, {", and its elements are integers of ", 8 * parameter.type.size, " bits"});
    else if (parameter.type.size != 0 && !parameter.type_name.starts_with(type_name(parameter.type)))
        append(out, {", and its type is ", type_name(parameter.type)});
    if (mismatch != Mismatch::kind && (given.name == "Buffer" || given.name == "Slice"))
        out += "; to reinterpret its bytes, pass it with .as<std::byte>()";
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
