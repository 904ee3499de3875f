/// \file
/// Compiles and links separately, and finds the types of a linked program.
#pragma once

#include <cleat/program/detail/build/module_state.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Links programs. A failed link may still return a program, which holds the log.
CLEAT_SETUP inline Handle<cl_program> try_link(const Context& context, const std::vector<cl_program>& parts,
                                               std::string_view flags, cl_int& code) {
    // PoCL keeps argument information only where the options are null.
    return Handle{api::clLinkProgram(context.native(), 0, nullptr, flags.empty() ? nullptr : text({flags}).c_str(),
                                     static_cast<cl_uint>(parts.size()), parts.data(), nullptr, nullptr, &code)};
}

/// Compiles every unit again, after `macros` and with `option` added, and links the results. A unit that has no source,
/// or that does not compile, is linked as it is. `more` is added to the text of the unit `extended`.
CLEAT_SETUP inline Handle<cl_program> link_again(const ModuleState& whole, std::string_view macros,
                                                 std::string_view option, std::string_view flags, cl_int& code,
                                                 const Unit* extended = nullptr, std::string_view more = {}) {
    std::list<Unit> remade;
    std::vector<cl_program> parts;
    for (const Unit& unit : whole.units) {
        remade.push_back(
            {{}, program_from_text(whole.context, text({macros, unit.input.text}), &unit == extended ? more : "")});
        cl_program again = remade.back().handle.get();
        const bool usable =
            !unit.input.text.empty() && compiled(try_plain_compile(again, text({unit.input.flags, option})));
        parts.push_back(usable ? again : unit.handle.get());
    }
    return try_link(whole.context, parts, flags, code);
}

/// Reads the signatures from a second link if the first has no argument information. An adopted module may have been
/// compiled without it, the link's options may drop it, or it may have broken the first link.
CLEAT_SETUP inline void recover_linked_signatures(const ModuleState& whole, std::vector<Signature>& signatures) {
    if (!lacks_argument_info(signatures))
        return;
    cl_int code = CL_SUCCESS;
    const Handle<cl_program> second =
        link_again(whole, padding_macros(whole.context, signatures), " -w -cl-kernel-arg-info", {}, code);
    read_again(whole.context, compiled(code) ? second.get() : nullptr, signatures);
}

/// Resolves the type names in the signatures as one unit defines them. The probe is that unit's declarations, or else
/// the whole unit linked with the other units.
CLEAT_SETUP inline void resolve_in_unit(const ModuleState& whole, const Unit& unit,
                                        std::vector<Signature>& signatures) {
    resolve_bound_structs(unit.input.source, signatures);
    resolve_types(whole.context, signatures, [&](std::string_view more) {
        if (Handle<cl_program> alone = try_declarations(unit.input, {}, more, try_plain_build))
            return alone;
        const Handle<cl_program> probe = program_from_text(whole.context, unit.input.text, more);
        if (!compiled(try_build(probe.get(), text({unit.input.flags, " -w"}), try_plain_compile)))
            return Handle<cl_program>{};
        std::vector<cl_program> parts;
        parts.push_back(probe.get());
        for (const Unit& other : whole.units)
            if (&other != &unit)
                parts.push_back(other.handle.get());
        cl_int code = CL_SUCCESS;
        Handle<cl_program> linked = try_link(whole.context, parts, {}, code);
        if (code != CL_SUCCESS && Internals::state(whole.context).quirks.argument_info_breaks)
            linked = link_again(whole, {}, " -w", {}, code, &unit, more);
        return compiled(code) ? std::move(linked) : Handle<cl_program>{};
    });
}

/// Resolves the type names of a linked program. A name may mean a different type in each unit, so a parameter gets a
/// type only if all units that may define its kernel agree.
CLEAT_SETUP inline void resolve_linked_types(const ModuleState& whole, std::vector<Signature>& signatures) {
    const std::vector<Signature> reported = signatures;
    std::vector<std::size_t> answers(signatures.size()); // for each kernel, how many units may define it
    const auto words_of = [](const Unit& unit) { return scan_text(unit.input.text).code + unit.input.flags + '\n'; };
    std::string all_words;
    for (const Unit& unit : whole.units)
        all_words += words_of(unit);
    for (const Unit& unit : whole.units) {
        const std::string words = words_of(unit);
        std::vector<Signature> own(reported.size());
        for (std::size_t kernel = 0; kernel < own.size(); ++kernel)
            if (count_word(words, reported[kernel].name) != 0 ||
                (count_word(all_words, reported[kernel].name) == 0 && words.find("##") != words.npos))
                own[kernel] = Signature{reported[kernel]};
        resolve_in_unit(whole, unit, own);
        for (std::size_t kernel = 0; kernel < own.size(); ++kernel) {
            for (std::size_t index = 0; index < own[kernel].parameters.size(); ++index) {
                const TypeInfo& found = own[kernel].parameters[index].type;
                TypeInfo& type = signatures[kernel].parameters[index].type;
                const bool agrees = type.size == found.size && same_type(type, found);
                type = answers[kernel] == 0 || agrees ? found : TypeInfo{};
            }
            answers[kernel] += own[kernel].name.empty() ? 0U : 1U;
        }
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
