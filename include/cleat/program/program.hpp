/// \file
/// Built programs.
#pragma once

#include <cleat/program/load.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a source is built.
struct BuildOptions {
    std::string flags{}; ///< The compiler's options, such as "-cl-fast-relaxed-math -I kernels".
    bool cache = true;   ///< Whether the disk cache may be read and written.
};

/// What a saved program holds.
struct SaveOptions {
    bool source = true; ///< The source, and the log, which may quote it. Without them it cannot be rebuilt.
};

/// Bytes that a program gives out.
using Binary = std::vector<unsigned char>;

/// Bytes that a program is made from: a view of any contiguous container of bytes or words.
class Bytes {
public:
    /// The container must outlive the view.
    template <class Range>
    requires std::is_integral_v<typename Range::value_type> || std::is_same_v<typename Range::value_type, std::byte>
    Bytes(const Range& range)
        : view_{reinterpret_cast<const char*>(range.data()), range.size() * sizeof(*range.data())} {}

private:
    friend class Program;
    std::string_view view_;
};

/// Kernels, built for all the devices of a context. Immutable. Every way to make one blocks.
class Program : public detail::Object<Program, cl_program, detail::ProgramState> {
public:
    Program() = default;

    /// Builds a source, or takes it from the disk cache. Throws a `BuildError` with the compiler's log.
    CLEAT_COLD Program(const Context& in, Source from, std::string_view flags = {}) {
        state_ = detail::new_program_state(in, flags);
        detail::build_source(*state_, std::move(from), true);
    }

    /// The same, with more than the compiler's options.
    CLEAT_COLD Program(const Context& in, Source from, const BuildOptions& with) {
        state_ = detail::new_program_state(in, with.flags);
        detail::build_source(*state_, std::move(from), with.cache);
    }

    /// Reads a file that `save` wrote. Throws if it is damaged, or was saved for other devices.
    [[nodiscard]] static Program load(const Context& in, const Path& file) {
        return wrap(detail::load_program(in, detail::read_file(file.string(), detail::saved_size_limit),
                                         detail::text({"\"", file.string(), "\""})));
    }

    /// As `load`, from what `serialize` gave.
    [[nodiscard]] static Program deserialize(const Context& in, Bytes saved) {
        return wrap(detail::load_program(in, saved.view_, "the saved program"));
    }

    /// From a driver's own binary, for every device. Throws where the driver refuses it.
    [[nodiscard]] static Program from_binary(const Context& in, Bytes binary, std::string_view flags = {}) {
        const std::vector<detail::SavedDevice> all(in.devices().size(), {.binary = std::string{binary.view_}});
        return wrap(detail::load_binaries(in, all, flags));
    }

    /// From a driver's own binaries, one for each device in the context's order.
    [[nodiscard]] static Program from_binaries(const Context& in, const std::vector<Binary>& each,
                                               std::string_view flags = {}) {
        std::vector<detail::SavedDevice> all(each.size());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index].binary = Bytes{each[index]}.view_;
        return wrap(detail::load_binaries(in, all, flags));
    }

    /// From SPIR-V. Throws for a device that does not take it. Only this needs a library later than OpenCL 1.2.
    [[nodiscard]] static Program from_il(const Context& in, Bytes spirv, std::string_view flags = {}) {
        return wrap(detail::load_il(in, spirv.view_, flags, detail::program_from_il));
    }

    /// Kernels that are built into devices, for those devices that have them all. Throws if none has.
    [[nodiscard]] static Program built_in(const Context& in, const std::vector<std::string>& names) {
        return wrap(detail::load_built_in(in, names));
    }

    /// A new program from the same source or SPIR-V, under these options alone. Throws where there is neither.
    [[nodiscard]] Program rebuild(const BuildOptions& with) const {
        const detail::ProgramState& own = state();
        if (own.from_il)
            return wrap(detail::load_il(own.context, own.il, with.flags, own.from_il));
        if (own.source.empty())
            detail::fail(CL_INVALID_OPERATION, {"cannot rebuild a program that has no source"});
        return {own.context, own.recipe, with};
    }

    /// The same, with the compiler's options.
    [[nodiscard]] Program rebuild(std::string_view flags) const { return rebuild(BuildOptions{std::string{flags}}); }

    /// Writes the binaries and signatures to a file, which appears whole or not at all. Throws if it cannot.
    void save(const Path& file, const SaveOptions& what = {}) const {
        detail::replace_file(detail::real_path(file.string()), detail::save_program(state(), what.source), false);
    }

    /// The bytes that `save` writes.
    [[nodiscard]] Binary serialize(const SaveOptions& what = {}) const {
        const std::string bytes = detail::save_program(state(), what.source);
        return {bytes.begin(), bytes.end()};
    }

    /// The driver's own binaries, one for each device in the context's order; empty where it has none.
    [[nodiscard]] std::vector<Binary> binaries() const {
        std::vector<detail::SavedDevice> devices(state().context.devices().size());
        detail::read_binaries(state().context, native(), devices);
        std::vector<Binary> all(devices.size());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = Binary{devices[index].binary.begin(), devices[index].binary.end()};
        return all;
    }

    using Object::info;
    /// A query of the build for one device, such as `info<CL_PROGRAM_BUILD_STATUS>(device)`.
    template <cl_uint Name>
    [[nodiscard]] detail::Answer<detail::OnDevice<cl_program>, Name> info(const Device& device) const {
        return detail::query<Name>(detail::OnDevice<cl_program>{native(), device.native()});
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }
    /// The text that was compiled, with its definitions and includes written in; empty where there is none.
    [[nodiscard]] std::string source() const { return state().source; }
    /// The options that it was built with.
    [[nodiscard]] std::string options() const { return state().options; }
    /// What the compiler said when it built the source.
    [[nodiscard]] std::string log() const { return state().log; }
    /// Whether it came from the disk cache.
    [[nodiscard]] bool from_cache() const { return !state().cache_entry.empty(); }
    /// The names of its kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const { return state().kernel_names; }
    /// Whether it has a kernel of this name.
    [[nodiscard]] bool has_kernel(std::string_view name) const { return detail::has_kernel(state(), name); }

private:
    friend detail::Internals;
    static Program wrap(std::shared_ptr<detail::ProgramState> made) {
        return detail::Internals::wrap<Program>(std::move(made));
    }

    CLEAT_COLD static Program from_handle(detail::Handle<cl_program> handle) {
        cl_program raw = handle.get();
        const detail::OnDevice<cl_program> first{raw, detail::query<CL_PROGRAM_DEVICES>(raw).at(0)};
        auto own = detail::new_program_state(Context::retain(detail::query<CL_PROGRAM_CONTEXT>(raw)),
                                             detail::query<CL_PROGRAM_BUILD_OPTIONS>(first));
        own->flags = own->options;
        own->log = detail::query<CL_PROGRAM_BUILD_LOG>(first);
        detail::read_info(raw, CL_PROGRAM_SOURCE, own->source);
        own->recipe = own->source;
        detail::take_program(*own, std::move(handle));
        return wrap(std::move(own));
    }
};

} // namespace cleat::inline CLEAT_ABI
