/// \file
/// Asks the compiler about the struct that a kernel's parameter has, and remembers the answer with the program.
#pragma once

#include <cleat/program/detail/build/declarations.hpp>
#include <cleat/program/detail/build/probe.hpp>
#include <cleat/program/detail/source/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns lines that give the parameter's struct the name `cleat_subject`.
CLEAT_SETUP inline std::string subject_of(const Parameter& parameter) {
    return text({"#line 1 \"<layout>\"\n#undef ", bare_name(named_type(parameter)), "\ntypedef ",
                 element_spelling(parameter), " cleat_subject;\n"});
}

/// Compiles the source with `more` appended. Returns the compiler's errors, or an empty string if it compiles.
CLEAT_SETUP inline std::string probe_errors(const BuildInput& input, std::string_view more) {
    const Handle<cl_program> probe = program_from_text(input.context, input.text, more);
    if (compiled(try_plain_compile(probe.get(), text({input.flags, " -w"}))))
        return {};
    return text({"it does not compile: ", read_log(input.context, probe.get(), {})});
}

/// Returns why an argument cannot be passed for the parameter's struct in this source, or an empty string.
using FindFault = std::string (*)(const BuildInput&, const Parameter&, const StructInfo* host);

/// A name may mean another struct in each module of a linked program. So a fault counts only if it is found in every
/// module that names both the kernel and the struct.
CLEAT_SETUP inline std::string fault_in_modules(const ProgramState& program, std::string_view kernel,
                                                const Parameter& parameter, const StructInfo* host, FindFault find) {
    std::string fault;
    for (std::size_t index = 0; index < program.linked.texts.size(); ++index) {
        const std::string &source = program.linked.texts[index], &options = program.linked.options[index];
        if ((count_word(source, kernel) == 0 && options.find(kernel) == options.npos) ||
            count_word(source, bare_name(named_type(parameter))) == 0)
            continue;
        fault = find({program.input.context, options, parse_flags(options).others, source}, parameter, host);
        if (fault.empty())
            break;
    }
    return fault;
}

/// Returns what `find` says of the program's source, or an empty string if there is no source. The answer is
/// remembered for each `host`, so a later call allocates nothing unless there is a fault.
inline std::string struct_fault(const ProgramState& program, std::string_view kernel, const Parameter& parameter,
                                const StructInfo* host, FindFault find) {
    const bool is_linked = !program.linked.texts.empty();
    std::unique_lock lock{program.mutex};
    for (const LayoutVerdict& known : program.layouts)
        if (known.host == host && known.type_name == parameter.type_name && (!is_linked || known.kernel == kernel))
            return known.fault;
    lock.unlock();
    std::string fault = program.input.text.empty() ? fault_in_modules(program, kernel, parameter, host, find)
                                                   : find(program.input, parameter, host);
    lock.lock();
    program.layouts.push_back({host, text({kernel}), parameter.type_name, fault});
    return fault;
}

} // namespace cleat::inline CLEAT_ABI::detail
