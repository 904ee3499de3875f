#pragma once

#include <cleat/program/detail/build/load.hpp>
#include <cleat/program/detail/build/saved.hpp>
#include <cleat/program/program.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Program::Program(const Context& in, Source from, const BuildOptions& with) {
    state_ = detail::build_source(detail::input_from(in, std::move(from), with.flags, with.cache));
}

CLEAT_INLINE Program Program::load(const Context& in, const Path& file) {
    return wrap(detail::load_program(in, detail::read_file(file.string(), detail::saved_size_limit),
                                     detail::text({"\"", file.string(), "\""})));
}

CLEAT_INLINE Program Program::deserialize(const Context& in, Bytes saved) {
    return wrap(detail::load_program(in, saved.view_, "the saved program"));
}

CLEAT_INLINE Program Program::from_binary(const Context& in, Bytes binary, std::string_view flags) {
    const std::vector<detail::SavedDevice> all(in.devices().size(), {.binary = std::string{binary.view_}});
    return wrap(detail::load_binaries(in, all, flags));
}

CLEAT_INLINE Program Program::from_binaries(const Context& in, const std::vector<Binary>& each,
                                            std::string_view flags) {
    std::vector<detail::SavedDevice> all(each.size());
    for (std::size_t index = 0; index < all.size(); ++index)
        all[index].binary = Bytes{each[index]}.view_;
    return wrap(detail::load_binaries(in, all, flags));
}

CLEAT_INLINE Program Program::from_il(const Context& in, Bytes spirv, std::string_view flags,
                                      detail::CreateWithIl call) {
    return wrap(detail::load_il(in, spirv.view_, flags, call));
}

CLEAT_INLINE Program Program::built_in(const Context& in, const std::vector<std::string>& names) {
    return wrap(detail::load_built_in(in, names));
}

CLEAT_INLINE Program Program::rebuild(const BuildOptions& with) const {
    const detail::BuildInput& own = state().input;
    if (own.from_il)
        return wrap(detail::load_il(own.context, own.il, with.flags, own.from_il));
    if (own.text.empty())
        detail::fail(CL_INVALID_OPERATION, {"cannot rebuild a program that has no source"});
    return {own.context, own.source, with};
}

CLEAT_INLINE void Program::save(const Path& file, const SaveOptions& what) const {
    detail::replace_file(detail::real_path(file.string()), detail::save_program(state(), what.source), false);
}

CLEAT_INLINE Binary Program::serialize(const SaveOptions& what) const {
    const std::string bytes = detail::save_program(state(), what.source);
    return {bytes.begin(), bytes.end()};
}

CLEAT_INLINE std::vector<Binary> Program::binaries() const {
    std::vector<detail::SavedDevice> devices(state().input.context.devices().size());
    detail::read_binaries(state().input.context, native(), devices);
    std::vector<Binary> all(devices.size());
    for (std::size_t index = 0; index < all.size(); ++index)
        all[index] = Binary{devices[index].binary.begin(), devices[index].binary.end()};
    return all;
}

CLEAT_INLINE Context Program::context() const { return state().input.context; }

CLEAT_INLINE std::string Program::source() const { return state().input.text; }

CLEAT_INLINE std::string Program::options() const { return state().input.options; }

CLEAT_INLINE std::string Program::log() const { return state().log; }

CLEAT_INLINE bool Program::from_cache() const { return !state().cache_entry.empty(); }

CLEAT_INLINE std::vector<std::string> Program::kernel_names() const { return state().kernel_names; }

CLEAT_INLINE bool Program::has_kernel(std::string_view name) const { return detail::has_kernel(state(), name); }

CLEAT_INLINE Program Program::wrap(std::shared_ptr<detail::ProgramState> made) {
    return detail::Internals::wrap<Program>(std::move(made));
}

CLEAT_INLINE Program Program::from_handle(detail::Handle<cl_program> handle) {
    cl_program raw = handle.get();
    detail::BuildInput input = detail::adopted_input(raw);
    std::string build_log = detail::query<CL_PROGRAM_BUILD_LOG>(detail::on_first_device(raw));
    detail::Built built = detail::with_kernel_names(std::move(handle), std::move(build_log));
    // One second build serves all kernels. Where none is needed, each kernel's signature is read when it is created.
    std::vector<Signature> signatures;
    if (!input.text.empty() && input.options.find("-cl-kernel-arg-info") == input.options.npos)
        signatures = detail::with_resolved_types(input, detail::read_signatures(input, built));
    return wrap(detail::assemble(std::move(input), std::move(built), std::move(signatures)));
}

} // namespace cleat::inline CLEAT_ABI
