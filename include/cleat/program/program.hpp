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
    bool source = true; ///< Whether to save the source and the log. `rebuild` needs the source.
};

/// The bytes of a driver's binary or of a serialized program.
using Binary = std::vector<unsigned char>;

/// The bytes that a program is made from: a view of any contiguous container of bytes or words.
class Bytes {
public:
    /// Makes a view of a container, which must outlive the view.
    template <class Range>
    requires std::is_integral_v<typename Range::value_type> || std::is_same_v<typename Range::value_type, std::byte>
    Bytes(const Range& range)
        : view_{reinterpret_cast<const char*>(range.data()), range.size() * sizeof(*range.data())} {}

private:
    friend class Program;
    std::string_view view_;
};

namespace detail {
/// An object that belongs to a context, such as a `Queue`.
template <class T>
concept HasContext = !std::convertible_to<T, Context> && requires(const T& object) {
    { object.context() } -> std::same_as<Context>;
};
} // namespace detail

/// Kernels that are built for all the devices of a context. A program is immutable. Every call that makes a program
/// blocks until the build has ended.
///
/// \snippet program.cpp Program
class Program : public DriverObject<Program, cl_program, detail::ProgramState> {
public:
    /// Makes an empty `Program`, which converts to false.
    Program() = default;

    /// Builds a source with these compiler options, or loads the program from the disk cache. Throws a `BuildError`
    /// that holds the compiler's log.
    Program(const Context& in, Source from, std::string_view flags = {})
        : Program{in, std::move(from), BuildOptions{std::string{flags}}} {}

    /// Builds a source as `with` says. Throws a `BuildError` that holds the compiler's log.
    Program(const Context& in, Source from, const BuildOptions& with);

    /// \cond
    CLEAT_MISUSE_HINT("a Program is built in a context: write Program{queue.context(), source}", detail::HasContext On)
    Program(const On&, const Source&, std::string_view = {}) = delete;
    /// \endcond

    /// Returns the program in a file that `save` wrote. Throws if the file cannot be read, is damaged, or was saved for
    /// other devices.
    [[nodiscard]] static Program load(const Context& in, const Path& file);

    /// Returns the program in the bytes that `serialize` returned. Throws if they are damaged, or were saved for other
    /// devices.
    [[nodiscard]] static Program deserialize(const Context& in, Bytes saved);

    /// Returns a program made from one driver binary, which is used for every device. Throws if the driver refuses it.
    [[nodiscard]] static Program from_binary(const Context& in, Bytes binary, std::string_view flags = {});

    /// Returns a program made from driver binaries, one for each device in the context's order. Throws if their number
    /// is wrong, or if the driver refuses a binary.
    [[nodiscard]] static Program from_binaries(const Context& in, const std::vector<Binary>& each,
                                               std::string_view flags = {});

    /// Returns a program built from SPIR-V. Throws if a device does not take SPIR-V. On Windows, an application that
    /// calls this function must link to an OpenCL 2.1 library, or use `cleat::dynamic`.
    [[nodiscard]] static Program from_il(const Context& in, Bytes spirv, std::string_view flags = {}) {
        return from_il(in, spirv, flags, detail::api::clCreateProgramWithIL);
    }

    /// Returns a program of built-in kernels, for the devices that have all of these kernels. Throws if no device does.
    [[nodiscard]] static Program built_in(const Context& in, const std::vector<std::string>& names);

    /// Returns a new program built from the same source or SPIR-V. `with` replaces the earlier options. Throws if the
    /// program has neither source nor SPIR-V, or if the build fails.
    [[nodiscard]] Program rebuild(const BuildOptions& with) const;

    /// Returns `rebuild(BuildOptions{flags})`.
    [[nodiscard]] Program rebuild(std::string_view flags) const { return rebuild(BuildOptions{std::string{flags}}); }

    /// Writes the binaries and signatures to a file, which is replaced atomically. Throws if the file cannot be
    /// written, or if the driver has no binary for a device.
    void save(const Path& file, const SaveOptions& what = {}) const;

    /// Returns the bytes that `save` would write. Throws if the driver has no binary for a device.
    [[nodiscard]] Binary serialize(const SaveOptions& what = {}) const;

    /// Returns the driver's binaries, one for each device in the context's order. A binary is empty if the driver has
    /// none for that device.
    [[nodiscard]] std::vector<Binary> binaries() const;

    using DriverObject::info;
    /// Returns the answer to a query about the build for one device, such as `info<CL_PROGRAM_BUILD_STATUS>(device)`.
    /// The result has the type that OpenCL gives for the query, with a `std::string` for text. Throws if the driver
    /// refuses.
    template <cl_uint Name>
    [[nodiscard]] auto info(const Device& device) const {
        return detail::query<Name>(detail::OnDevice<cl_program>{native(), device.native()});
    }

    /// Returns the context that the program belongs to.
    [[nodiscard]] Context context() const;
    /// Returns the text that was compiled, with its definitions and includes written in. It is empty if the program has
    /// no source.
    [[nodiscard]] std::string source() const;
    /// Returns the options that the program was built with.
    [[nodiscard]] std::string options() const;
    /// Returns the compiler's log of the build.
    [[nodiscard]] std::string log() const;
    /// Returns whether the program was found in the disk cache. On PoCL, its code may come from the driver's own cache.
    [[nodiscard]] bool from_cache() const;
    /// Returns the names of the program's kernels.
    [[nodiscard]] std::vector<std::string> kernel_names() const;
    /// Returns whether the program has a kernel of this name.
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
