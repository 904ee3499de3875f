#pragma once

#include <cleat/program/detail/build/driver_program.hpp>
#include <cleat/program/detail/build/il.hpp>
#include <cleat/program/detail/source/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::shared_ptr<ProgramState> load_il(const Context& context, std::string_view il,
                                                   std::string_view options,
                                                   Handle<cl_program> (*from_il)(const Context&, std::string_view)) {
    // Some drivers end the process on what is not SPIR-V.
    if (il.size() < 20 || il.size() % 4 != 0 ||
        !(il.starts_with("\x03\x02\x23\x07") || il.starts_with("\x07\x23\x02\x03")))
        fail(CL_INVALID_VALUE, {"these ", il.size(), " bytes are not a SPIR-V module"});
    auto program = new_program_state(context, options);
    program->flags = parse_flags(options).others;
    program->il = il;
    program->from_il = from_il;
    Handle<cl_program> made = from_il(context, program->il);
    program->log = build(context, made.get(), {}, program->flags);
    take_program(*program, std::move(made));
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
