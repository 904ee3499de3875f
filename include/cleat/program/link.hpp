/// \file
/// Separate compilation: modules, libraries of them, and linking.
#pragma once

#include <cleat/program/program.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct ModuleState {
    static constexpr const char* class_name = "Module";
    Context context;
    Handle<cl_program> handle;
    std::string log;
    std::vector<std::shared_ptr<ProgramState>> units; ///< Each compiled source in it.
    bool splittable = false;
};

CLEAT_COLD inline std::string describe(const ModuleState& state) {
    return text({"Module of ", state.units.size(), " sources"});
}

CLEAT_COLD inline cl_int try_plain_compile(cl_program program, std::string_view flags) {
    return api::clCompileProgram(program, 0, nullptr, text({flags}).c_str(), 0, nullptr, nullptr, nullptr, nullptr);
}

/// With argument information, where the driver can.
CLEAT_COLD inline cl_int try_compile(cl_program program, std::string_view flags) {
    const cl_int code = try_plain_compile(program, text({flags, " -cl-kernel-arg-info"}));
    return failed_on_argument_info(program, code) ? try_plain_compile(program, flags) : code;
}

/// A failed link may still give a program, which holds the log.
CLEAT_COLD inline Handle<cl_program> try_link(const Context& context, const std::vector<cl_program>& parts,
                                              std::string_view flags, cl_int& code) {
    // PoCL keeps argument information only where the options are null.
    return Handle{api::clLinkProgram(context.native(), 0, nullptr, flags.empty() ? nullptr : text({flags}).c_str(),
                                     static_cast<cl_uint>(parts.size()), parts.data(), nullptr, nullptr, &code)};
}

/// The fault of `failed_on_argument_info` may show only at the link. Then all is compiled again without it.
CLEAT_COLD inline void link_without_argument_info(ModuleState& whole, std::string_view flags, cl_int& code) {
    std::vector<Handle<cl_program>> plain;
    std::vector<cl_program> parts;
    for (const auto& unit : whole.units) {
        plain.push_back(program_from_text(whole.context, unit->source));
        const bool remade = !unit->source.empty() && compiled(try_plain_compile(plain.back().get(), unit->flags));
        parts.push_back(remade ? plain.back().get() : unit->handle.get());
    }
    whole.handle = try_link(whole.context, parts, flags, code);
}

/// The signatures with the types that one unit gives their names. The probe is that unit, linked with the others.
CLEAT_COLD inline void resolve_in_unit(const ModuleState& whole, const ProgramState& unit,
                                       std::vector<Signature>& signatures) {
    resolve_bound_structs(unit.recipe, signatures);
    resolve_types(whole.context, signatures, [&](std::string_view more) {
        const Handle<cl_program> probe = program_from_text(whole.context, unit.source, more);
        if (!compiled(try_compile(probe.get(), text({unit.flags, " -w"}))))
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
CLEAT_COLD inline void resolve_linked_types(const ModuleState& whole, std::vector<Signature>& signatures) {
    const std::vector<Signature> reported = signatures;
    std::vector<char> answered(signatures.size());
    const auto words_of = [](const ProgramState& unit) { return scan_text(unit.source).code + unit.flags + '\n'; };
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

} // namespace detail

/// A compiled source, or a library of them, to be linked. Immutable, and never cached on disk.
class Module : public detail::Object<Module, cl_program, detail::ModuleState> {
public:
    Module() = default;

    /// Compiles a source with the compiler's options. Blocks. Throws a `BuildError` with the compiler's log.
    CLEAT_COLD Module(const Context& in, Source from, std::string_view flags = {}) {
        const auto unit = detail::new_program_state(in, flags);
        detail::prepare(*unit, std::move(from), false);
        unit->handle = detail::program_from_text(in, unit->source);
        const cl_int code = detail::try_compile(unit->handle.get(), unit->flags);
        std::string said = detail::read_log(in, unit->handle.get(), unit->source);
        detail::check_build(code, "compile the source", flags, said);
        state_ = std::make_shared<detail::ModuleState>(detail::ModuleState{
            in, detail::Handle<cl_program>::retain(unit->handle.get()), std::move(said), {unit}, unit->splittable});
    }

    /// Joins modules of one context into a library. Blocks. Throws a `BuildError`.
    [[nodiscard]] static Module library(const std::vector<Module>& parts, std::string_view flags = {}) {
        return join(parts, detail::text({"-create-library ", flags}));
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }
    /// What the compiler or linker said.
    [[nodiscard]] std::string log() const { return state().log; }

private:
    friend detail::Internals;
    friend Program link(const std::vector<Module>&, std::string_view);

    CLEAT_COLD static Module join(const std::vector<Module>& parts, std::string_view flags) {
        if (parts.empty())
            detail::fail(CL_INVALID_VALUE, {"cannot link no modules"});
        detail::ModuleState whole{parts.front().context(), {}, {}, {}, true};
        std::vector<cl_program> raw;
        for (const Module& part : parts) {
            if (part.context() != whole.context)
                detail::fail(CL_INVALID_CONTEXT, {"cannot link modules of different contexts"});
            raw.push_back(part.native());
            whole.units.insert(whole.units.end(), part.state().units.begin(), part.state().units.end());
            whole.splittable = whole.splittable && part.state().splittable;
        }
        cl_int code = CL_SUCCESS;
        whole.handle = detail::try_link(whole.context, raw, flags, code);
        if (code != CL_SUCCESS && detail::is_nvidia(whole.context.platform()))
            detail::link_without_argument_info(whole, flags, code);
        whole.log = whole.handle ? detail::read_log(whole.context, whole.handle.get(), {}) : "";
        detail::check_build(code, "link the modules", flags, whole.log);
        return detail::Internals::wrap<Module>(std::make_shared<detail::ModuleState>(std::move(whole)));
    }

    static Module from_handle(detail::Handle<cl_program> handle) {
        Context owner = Context::retain(detail::query<CL_PROGRAM_CONTEXT>(handle.get()));
        std::string said = detail::read_log(owner, handle.get(), {});
        const auto unit = detail::new_program_state(owner, {});
        unit->handle = detail::Handle<cl_program>::retain(handle.get());
        return detail::Internals::wrap<Module>(std::make_shared<detail::ModuleState>(
            detail::ModuleState{std::move(owner), std::move(handle), std::move(said), {unit}}));
    }
};

/// Links modules of one context, with the linker's options. Blocks. Throws a `BuildError` with the linker's log.
[[nodiscard]] CLEAT_COLD inline Program link(const std::vector<Module>& parts, std::string_view flags = {}) {
    const Module linked = Module::join(parts, flags);
    detail::ModuleState& whole = linked.state();
    auto program = detail::new_program_state(whole.context, flags);
    program->log = whole.log;
    program->splittable = whole.splittable;
    detail::take_program(*program, std::move(whole.handle));
    program->signatures = detail::read_signatures(*program);
    detail::resolve_linked_types(whole, program->signatures);
    return detail::Internals::wrap<Program>(std::move(program));
}

} // namespace cleat::inline CLEAT_ABI
