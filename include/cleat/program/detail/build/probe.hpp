/// \file
/// Finds out what a typedef stands for, which drivers report by its name alone.
///
/// The source's declarations are built with empty kernels appended, whose required work-group sizes are constant
/// expressions about the type. The driver reports those sizes, so nothing has to run.
#pragma once

#include <cleat/program/detail/source/words.hpp>
#include <cleat/program/signature.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The built-in types that `TypeInfo` cannot describe.
inline constexpr std::string_view opaque_type_names =
    "void bool size_t ptrdiff_t intptr_t uintptr_t atomic_flag atomic_size_t atomic_ptrdiff_t atomic_intptr_t "
    "atomic_uintptr_t event_t clk_event_t queue_t ndrange_t reserve_id_t";

/// Returns the name of the parameter's type or pointee, such as "real" or "struct Body".
CLEAT_SETUP inline std::string_view named_type(const Parameter& parameter) {
    const std::string_view name = parameter.type_name;
    return trim(name.substr(0, name.size() - (name.ends_with('*') ? 1 : 0)));
}

/// Returns "Body" for "struct Body".
CLEAT_SETUP constexpr std::string_view bare_name(std::string_view type) {
    std::string_view rest = type;
    return has_word("struct union enum", take_word(rest)) ? trim(rest) : type;
}

/// Returns OpenCL C for the parameter's type or pointee, even if a typedef hides the pointer.
CLEAT_SETUP inline std::string element_spelling(const Parameter& parameter) {
    const bool hides_pointer = parameter.space != AddressSpace::none && !parameter.type_name.ends_with('*');
    return text({hides_pointer ? "__typeof__(*(" : "", named_type(parameter), hides_pointer ? ")0)" : ""});
}

CLEAT_SETUP inline bool needs_probe(const Parameter& parameter) {
    const std::string_view name = named_type(parameter);
    return (parameter.kind == ParameterKind::value || parameter.space != AddressSpace::none) &&
           parameter.type.size == 0 && is_identifier(bare_name(name)) && !has_word(opaque_type_names, name);
}

/// Each probe kernel reports one digit in this base, because a compiler may refuse a large work-group.
inline constexpr std::size_t probe_base = 128;
inline constexpr std::size_t probe_digits = 5; ///< One digit for the type's code, and four for its size.

/// A type's code is 0 for a struct, `6 * scalar + the index in probe_lanes` for a number or a vector, or one of these
/// constants.
inline constexpr std::size_t probe_opaque = 1, probe_signed_enum = 2, probe_unsigned_enum = 3, probe_bool = 4;
inline constexpr std::size_t probe_arrays = 72; ///< An array's code is this number plus its elements' scalar.
inline constexpr std::size_t probe_lanes[] = {1, 2, 3, 4, 8, 16};

/// Returns the macros that the probe kernels use. They recognise an enum by its being compatible with an integer type
/// but not with another enum of that type, and an array by the comma operator's changing its type.
CLEAT_SETUP inline std::string probe_preamble() {
    std::string out;
    for (const char* keyword : {"bool", "char", "short", "int", "long", "half", "float", "double"})
        append(out, {"#undef ", keyword, "\n"});
    append(out, {R"(#line 1 "<probe>"
enum cleat_signed { cleat_minus = -1 }; enum cleat_unsigned { cleat_plus = 1 };
#define CLEAT_IS __builtin_types_compatible_p
#define CLEAT_ROW(X, S, n) (CLEAT_IS(X, S##2) * (n + 1) + CLEAT_IS(X, S##3) * (n + 2) + \
    CLEAT_IS(X, S##4) * (n + 3) + CLEAT_IS(X, S##8) * (n + 4) + CLEAT_IS(X, S##16) * (n + 5))
#define CLEAT_NUMBER(X, S, n) (CLEAT_IS(X, S) * 6 * n + CLEAT_ROW(X, S, 6 * n) + CLEAT_IS(X, S[]) * (72 + n))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CLEAT_HALVES(X) CLEAT_ROW(X, half, 54)
#else
#define CLEAT_HALVES(X) 0
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLEAT_DOUBLES(X) CLEAT_NUMBER(X, double, 11)
#else
#define CLEAT_DOUBLES(X) 0
#endif
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64) || defined(__opencl_c_int64)
#define CLEAT_LONGS(X) (CLEAT_NUMBER(X, long, 7) + CLEAT_NUMBER(X, ulong, 8))
#else
#define CLEAT_LONGS(X) 0
#endif
#if __OPENCL_C_VERSION__ >= 200
#define CLEAT_ATOMICS(X) (CLEAT_IS(X, atomic_int) * 30 + CLEAT_IS(X, atomic_uint) * 36 + CLEAT_IS(X, atomic_float) * 60)
#else
#define CLEAT_ATOMICS(X) 0
#endif
#define CLEAT_CODE(X) (CLEAT_IS(X, int) && !CLEAT_IS(X, enum cleat_signed) ? 2 : \
    CLEAT_IS(X, uint) && !CLEAT_IS(X, enum cleat_unsigned) ? 3 : CLEAT_IS(X, void) + CLEAT_IS(X, bool) * 4 + \
    CLEAT_IS(X, signed char) * 6 + CLEAT_IS(X, half) * 54 + CLEAT_HALVES(X) + CLEAT_DOUBLES(X) + CLEAT_ATOMICS(X) + \
    CLEAT_LONGS(X))"});
    static_assert(static_cast<int>(Scalar::i32) == 5 && static_cast<int>(Scalar::i64) == 7 && probe_arrays == 72 &&
                  static_cast<int>(Scalar::f16) == 9 && static_cast<int>(Scalar::f64) == 11);
    for (std::size_t scalar = 1; scalar < std::size(scalar_rows); ++scalar)
        if (const std::string_view name = scalar_rows[scalar].name; !has_word("half double long ulong", name))
            append(out, {" + CLEAT_NUMBER(X, ", name, ", ", scalar, ")"});
    return text({out, R"()
#define CLEAT_OTHER(X, code) __builtin_choose_expr(code != 0, 0, *(X*)0)
#define CLEAT_SIZE(X, code) sizeof(__builtin_choose_expr(code == 1, 0, *(X*)0))
#define CLEAT_REPORT(name, n) __kernel __attribute__((reqd_work_group_size((n) % 128 + 1, 1, 1))) void name(int cleat_unused) {}
)"});
}

/// Returns the kernels "cleat_probe_INDEX_DIGIT", which report a parameter's type.
CLEAT_SETUP inline std::string probe_kernels(const Parameter& parameter, std::size_t index) {
    const std::string_view name = named_type(parameter);
    const std::string type = element_spelling(parameter);
    const std::string code = text({"cleat_code_", index});
    const std::string other = text({"CLEAT_OTHER(", type, ", ", code, ")"});
    std::string out = text({"#undef ", bare_name(name), "\nenum { ", code, " = CLEAT_CODE(", type, ") };\n",
                            "CLEAT_REPORT(cleat_probe_", index, "_0, ", code, " ? ", code, " : !CLEAT_IS(", type,
                            ", __typeof__(((void)0, ", other, "))))\n"});
    for (std::size_t digit = 1, unit = 1; digit < probe_digits; ++digit, unit *= probe_base)
        append(out, {"CLEAT_REPORT(cleat_probe_", index, "_", digit, ", CLEAT_SIZE(", type, ", ", code, ") / ", unit,
                     ")\n"});
    return out;
}

constexpr TypeInfo probed_type(std::size_t code, std::size_t size, bool is_value) {
    if (code >= 6 && code < 6 * std::size(scalar_rows)) {
        const TypeInfo type = vector_type(static_cast<Scalar>(code / 6), probe_lanes[code % 6]);
        return type.size == size ? type : TypeInfo{}; // a macro may have taken a built-in type's name
    }
    if (code > probe_arrays && code < probe_arrays + std::size(scalar_rows))
        return {.made_of = static_cast<Scalar>(code - probe_arrays)};
    if (code == probe_bool && !is_value)
        return {.size = 1, .made_of = Scalar::u8};
    // The compiler chooses whether an enum is signed, so a pointer to an enum accepts a buffer of either sign.
    if (is_value && (code == probe_signed_enum || code == probe_unsigned_enum))
        return vector_type(code == probe_signed_enum ? Scalar::i32 : Scalar::u32, 1);
    if ((code == probe_signed_enum || code == probe_unsigned_enum) && size == 4)
        return {.made_of = Scalar::i32};
    return {.size = code == 0 ? size : 0};
}

/// Reads one type from a built probe. The type is unknown if the devices disagree.
CLEAT_SETUP inline TypeInfo read_probe(const Context& context, cl_program probe, std::size_t index, bool is_value) {
    std::size_t digits[probe_digits] = {};
    for (std::size_t digit = 0; digit < probe_digits; ++digit) {
        const auto kernel = create("create a probe for a typedef", api::clCreateKernel, probe,
                                   text({"cleat_probe_", index, "_", digit}).c_str());
        for (const Device& device : context.devices()) {
            const std::size_t reported =
                query<Size3>(OnDevice<cl_kernel>{kernel.get(), device.native()}, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)[0];
            if (reported == 0 || (digits[digit] != 0 && digits[digit] != reported))
                return {};
            digits[digit] = reported;
        }
    }
    std::size_t size = 0;
    for (std::size_t digit = probe_digits; --digit > 0;)
        size = size * probe_base + digits[digit] - 1;
    return probed_type(digits[0] - 1, size, is_value);
}

/// Sets the types of `count` parameters. `build(text)` returns the program built with that text appended, or a null
/// handle if that does not compile.
template <class Build>
CLEAT_SETUP void probe_range(const Context& context, Parameter* first, std::size_t count, const Build& build) {
    std::string more = probe_preamble();
    for (std::size_t index = 0; index < count; ++index)
        more += probe_kernels(first[index], index);
    if (const Handle<cl_program> probe = build(more)) {
        for (std::size_t index = 0; index < count; ++index)
            first[index].type = read_probe(context, probe.get(), index, first[index].kind == ParameterKind::value);
    } else if (count > 1) { // one type, such as an incomplete struct, must not hide the others
        probe_range(context, first, count / 2, build);
        probe_range(context, first + count / 2, count - count / 2, build);
    } else {
        log(LogLevel::info,
            {"the type ", first->type_name, " cannot be resolved, so its arguments are passed as given"});
    }
}

/// Fills in the types of which only the name is known. Builds nothing if there are no such types.
template <class Build>
CLEAT_SETUP void resolve_types(const Context& context, std::vector<Signature>& signatures, const Build& build) {
    std::vector<Parameter> asked;
    const auto answer_for = [&](const Parameter& parameter) -> const Parameter* {
        for (const Parameter& other : asked)
            if (other.type_name == parameter.type_name)
                return &other;
        return nullptr;
    };
    for (const Signature& signature : signatures)
        for (const Parameter& parameter : signature.parameters)
            if (needs_probe(parameter) && !answer_for(parameter))
                asked.push_back(Parameter{parameter});
    if (asked.empty())
        return;
    log(LogLevel::debug, {"building a probe for the type ", asked.front().type_name});
    probe_range(context, asked.data(), asked.size(), build);
    for (Signature& signature : signatures)
        for (Parameter& parameter : signature.parameters)
            if (needs_probe(parameter))
                parameter.type = answer_for(parameter)->type;
}

} // namespace cleat::inline CLEAT_ABI::detail
