/// \file
/// Recognises a packed struct, for a driver that `misreads_packed` arguments.
#pragma once

#include <cleat/program/detail/build/struct_probe.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view packed_fault =
    "this driver misreads a packed struct that is passed by value; pass it in a Buffer";

/// Renames the attribute `packed` and the pragma `pack`, so that the compiler ignores them.
CLEAT_SETUP inline std::string without_packing(std::string_view rest) {
    std::string out;
    while (!rest.empty()) {
        std::size_t size = 1;
        while (size < rest.size() && is_word_letter(rest[0]) && is_word_letter(rest[size]))
            ++size;
        const std::string_view word = rest.substr(0, size);
        append(out, {word == "pack" || word == "packed" || word == "__packed__" ? "cleat_not_" : "", word});
        rest.remove_prefix(size);
    }
    return out;
}

/// A parameter's struct is packed if it has another size once all packing is taken out of the source.
CLEAT_SETUP inline std::string find_packing_fault(const BuildInput& input, const Parameter& parameter,
                                                  const StructInfo*) {
    const BuildInput plain{input.context, {}, without_packing(input.flags), without_packing(input.text)};
    if (plain.text == input.text && plain.flags == input.flags)
        return {};
    const std::string check =
        text({without_packing(subject_of(parameter)),
              "typedef char cleat_same_size[sizeof(cleat_subject) == ", parameter.type.size, " ? 1 : -1];"});
    if (try_declarations(plain, {}, check, try_plain_compile))
        return {};
    return text({probe_errors(plain, check).find("'cleat_same_size'") != std::string::npos ? packed_fault : ""});
}

/// Returns `packed_fault` if the host's struct or the parameter's is packed, and otherwise an empty string.
inline std::string packing_fault(const ProgramState& program, std::string_view kernel, const Parameter& parameter,
                                 const TypeInfo& host) {
    if (host.declared)
        for (const Leaf& leaf : host.declared().leaves)
            if (leaf.offset % row_of(leaf.type.scalar).size != 0)
                return text({packed_fault});
    return is_struct(parameter.type) ? struct_fault(program, kernel, parameter, nullptr, find_packing_fault) : "";
}

} // namespace cleat::inline CLEAT_ABI::detail
