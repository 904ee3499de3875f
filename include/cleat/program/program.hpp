/// \file
/// Built programs.
#pragma once

#include <cleat/core/detail/misuse_hint.hpp>
#include <cleat/program/detail/build/program_state.hpp>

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

namespace detail {
/// Such as a `Queue`.
template <class T>
concept HasContext = !std::convertible_to<T, Context> && requires(const T& object) {
    { object.context() } -> std::same_as<Context>;
};
} // namespace detail

/// Kernels, built for all the devices of a context. Immutable. Every way to make one blocks.
class Program : public detail::Object<Program, cl_program, detail::ProgramState> {
public:
    Program() = default;

    /// Builds a source, or takes it from the disk cache. Throws a `BuildError` with the compiler's log.
    Program(const Context& in, Source from, std::string_view flags = {});

    /// The same, with more than the compiler's options.
    Program(const Context& in, Source from, const BuildOptions& with);

    /// \cond
    CLEAT_MISUSE_HINT("a Program is built in a context: write Program{queue.context(), source}", detail::HasContext On)
    Program(const On&, const Source&, std::string_view = {}) = delete;
    /// \endcond

    /// Reads a file that `save` wrote. Throws if it is damaged, or was saved for other devices.
    [[nodiscard]] static Program load(const Context& in, const Path& file);

    /// As `load`, from what `serialize` gave.
    [[nodiscard]] static Program deserialize(const Context& in, Bytes saved);

    /// From a driver's own binary, for every device. Throws where the driver refuses it.
    [[nodiscard]] static Program from_binary(const Context& in, Bytes binary, std::string_view flags = {});

    /// From a driver's own binaries, one for each device in the context's order.
    [[nodiscard]] static Program from_binaries(const Context& in, const std::vector<Binary>& each,
                                               std::string_view flags = {});

    /// From SPIR-V. Throws for a device that does not take it. Only this needs a library later than OpenCL 1.2.
    [[nodiscard]] static Program from_il(const Context& in, Bytes spirv, std::string_view flags = {}) {
        return from_il(in, spirv, flags, detail::api::clCreateProgramWithIL);
    }

    /// Kernels that are built into devices, for those devices that have them all. Throws if none has.
    [[nodiscard]] static Program built_in(const Context& in, const std::vector<std::string>& names);

    /// A new program from the same source or SPIR-V, under these options alone. Throws where there is neither.
    [[nodiscard]] Program rebuild(const BuildOptions& with) const;

    /// The same, with the compiler's options.
    [[nodiscard]] Program rebuild(std::string_view flags) const;

    /// Writes the binaries and signatures to a file, which appears whole or not at all. Throws if it cannot.
    void save(const Path& file, const SaveOptions& what = {}) const;

    /// The bytes that `save` writes.
    [[nodiscard]] Binary serialize(const SaveOptions& what = {}) const;

    /// The driver's own binaries, one for each device in the context's order; empty where it has none.
    [[nodiscard]] std::vector<Binary> binaries() const;

    using Object::info;
    /// A query of the build for one device, such as `info<CL_PROGRAM_BUILD_STATUS>(device)`.
    template <cl_uint Name>
    [[nodiscard]] detail::Answer<detail::OnDevice<cl_program>, Name> info(const Device& device) const {
        return detail::query<Name>(detail::OnDevice<cl_program>{native(), device.native()});
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const;
    /// The text that was compiled, with its definitions and includes written in; empty where there is none.
    [[nodiscard]] std::string source() const;
    /// The options that it was built with.
    [[nodiscard]] std::string options() const;
    /// What the compiler said when it built the source.
    [[nodiscard]] std::string log() const;
    /// Whether it came from the disk cache.
    [[nodiscard]] bool from_cache() const;
    /// The names of its kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const;
    /// Whether it has a kernel of this name.
    [[nodiscard]] bool has_kernel(std::string_view name) const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Program";
    static Program from_il(const Context& in, Bytes spirv, std::string_view flags, detail::CreateWithIl call);
    static Program wrap(std::shared_ptr<detail::ProgramState> made);
    static Program from_handle(detail::Handle<cl_program> handle);
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/program.ipp>
#endif
