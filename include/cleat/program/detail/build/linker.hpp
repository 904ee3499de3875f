/// \file
/// Compiles and links separately, and finds the types of a linked program.
#pragma once

#include <cleat/program/detail/build/module_state.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline cl_int try_plain_compile(cl_program program, std::string_view flags) {
    return api::clCompileProgram(program, 0, nullptr, text({flags}).c_str(), 0, nullptr, nullptr, nullptr, nullptr);
}

/// With argument information, where the driver can.
CLEAT_SETUP inline cl_int try_compile(cl_program program, std::string_view flags) {
    const cl_int code = try_plain_compile(program, text({flags, " -cl-kernel-arg-info"}));
    return failed_on_argument_info(program, code) ? try_plain_compile(program, flags) : code;
}

/// A failed link may still give a program, which holds the log.
CLEAT_SETUP inline Handle<cl_program> try_link(const Context& context, const std::vector<cl_program>& parts,
                                               std::string_view flags, cl_int& code) {
    // PoCL keeps argument information only where the options are null.
    return Handle{api::clLinkProgram(context.native(), 0, nullptr, flags.empty() ? nullptr : text({flags}).c_str(),
                                     static_cast<cl_uint>(parts.size()), parts.data(), nullptr, nullptr, &code)};
}

/// The fault of `failed_on_argument_info` may show only at the link. Then all is compiled again without it.
CLEAT_SETUP inline void link_without_argument_info(ModuleState& whole, std::string_view flags, cl_int& code) {
    std::vector<Handle<cl_program>> plain;
    std::vector<cl_program> parts;
    for (const auto& unit : whole.units) {
        plain.push_back(program_from_text(whole.context, unit->input.text));
        const bool remade =
            !unit->input.text.empty() && compiled(try_plain_compile(plain.back().get(), unit->input.flags));
        parts.push_back(remade ? plain.back().get() : unit->handle.get());
    }
    whole.handle = try_link(whole.context, parts, flags, code);
}

/// The signatures with the types that one unit gives their names. The probe is that unit, linked with the others.
CLEAT_SETUP inline void resolve_in_unit(const ModuleState& whole, const Unit& unit,
                                        std::vector<Signature>& signatures) {
    resolve_bound_structs(unit.input.recipe, signatures);
    resolve_types(whole.context, signatures, [&](std::string_view more) {
        const Handle<cl_program> probe = program_from_text(whole.context, unit.input.text, more);
        if (!compiled(try_compile(probe.get(), text({unit.input.flags, " -w"}))))
            return Handle<cl_program>{};
        std::vector<cl_program> parts{probe.get()};
        for (const auto& other : whole.units)
            if (other.get() != &unit)
                parts.push_back(other->handle.get());
        cl_int code = CL_SUCCESS;
        Handle<cl_program> linked = try_link(whole.context, parts, {}, code);
        return compiled(code) ? std::move(linked) : Handle<cl_program>{};
    });
}

/// One name may be another type in each unit. A kernel gets what the units that may define it agree on.
CLEAT_SETUP inline void resolve_linked_types(const ModuleState& whole, std::vector<Signature>& signatures) {
    const std::vector<Signature> reported = signatures;
    std::vector<char> answered(signatures.size());
    const auto words_of = [](const Unit& unit) { return scan_text(unit.input.text).code + unit.input.flags + '\n'; };
    std::string all_words;
    for (const auto& unit : whole.units)
        all_words += words_of(*unit);
    for (const auto& unit : whole.units) {
        const std::string words = words_of(*unit);
        std::vector<Signature> own(reported.size());
        for (std::size_t kernel = 0; kernel < own.size(); ++kernel)
            if (count_word(words, reported[kernel].name) != 0 ||
                (count_word(all_words, reported[kernel].name) == 0 && words.find("##") != words.npos))
                own[kernel] = reported[kernel];
        resolve_in_unit(whole, *unit, own);
        for (std::size_t kernel = 0; kernel < own.size(); ++kernel) {
            for (std::size_t index = 0; index < own[kernel].parameters.size(); ++index) {
                const TypeInfo& found = own[kernel].parameters[index].type;
                TypeInfo& type = signatures[kernel].parameters[index].type;
                const bool agrees = type.size == found.size && same_type(type, found);
                type = answered[kernel] == 0 || agrees ? found : TypeInfo{};
            }
            answered[kernel] = answered[kernel] != 0 || !own[kernel].name.empty() ? 1 : 0;
        }
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
