/// \file
/// Separate compilation: modules, libraries of them, and linking.
#pragma once

#include <cleat/program/detail/build/module_state.hpp>
#include <cleat/program/program.hpp>

namespace cleat::inline CLEAT_ABI {

/// A compiled source, or a library of compiled sources, that can be linked into a program. A module is immutable, and
/// is never cached on disk.
///
/// \snippet program.cpp Module
class Module : public DriverObject<Module, cl_program, detail::ModuleState> {
public:
    /// Makes an empty `Module`, which converts to false.
    Module() = default;

    /// Compiles a source with these compiler options, and blocks until that ends. Throws a `BuildError` that holds the
    /// compiler's log.
    Module(const Context& in, Source from, std::string_view flags = {});

    /// Returns a library of modules that share a context, and blocks until it is linked. Throws a `BuildError` that
    /// holds the linker's log.
    [[nodiscard]] static Module library(const std::vector<Module>& parts, std::string_view flags = {});

    /// Returns the context that the module belongs to.
    [[nodiscard]] Context context() const;
    /// Returns the log of the compiler or, for a library, of the linker.
    [[nodiscard]] std::string log() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Module";
    friend Program link(const std::vector<Module>&, std::string_view);
    static Module join(const std::vector<Module>& parts, std::string_view flags);
    static Module from_handle(detail::Handle<cl_program> handle);
};

/// Returns a program linked from modules that share a context, with these linker options. Blocks until the link ends.
/// Throws a `BuildError` that holds the linker's log.
[[nodiscard]] Program link(const std::vector<Module>& parts, std::string_view flags = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/link.ipp>
#endif
