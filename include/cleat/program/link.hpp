/// \file
/// Separate compilation: modules, libraries of them, and linking.
#pragma once

#include <cleat/program/detail/build/module_state.hpp>
#include <cleat/program/program.hpp>

namespace cleat::inline CLEAT_ABI {

/// A compiled source, or a library of compiled sources, that can be linked into a program. A module is immutable.
///
/// \snippet program.cpp Module
class Module : public DriverObject<Module, cl_program, detail::ModuleState> {
public:
    /// Makes an empty `Module`, which converts to false.
    Module() = default;

    /// Compiles a source with these compiler options, or loads the module from the disk cache. Blocks until that ends.
    /// Throws a `BuildError` that holds the compiler's log.
    Module(const Context& in, Source from, std::string_view flags = {})
        : Module{in, std::move(from), BuildOptions{std::string{flags}}} {}

    /// Compiles a source as `with` says. If the module is not cached, neither is a library or a program that is linked
    /// from it. Throws a `BuildError` that holds the compiler's log.
    Module(const Context& in, Source from, const BuildOptions& with);

    /// Returns a library of modules that share a context, and blocks until it is linked. Throws a `BuildError` that
    /// holds the linker's log.
    [[nodiscard]] static Module library(const std::vector<Module>& parts, std::string_view flags = {});

    /// Returns the context that the module belongs to.
    [[nodiscard]] Context context() const;
    /// Returns the log of the compiler or, for a library, of the linker.
    [[nodiscard]] std::string log() const;
    /// Returns whether the module was loaded from the disk cache.
    [[nodiscard]] bool from_cache() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Module";
    static Module from_handle(detail::Handle<cl_program> handle);
};

/// Returns a program linked from modules that share a context, with these linker options, or loads the program from the
/// disk cache. Blocks until that ends. Throws a `BuildError` that holds the linker's log.
[[nodiscard]] Program link(const std::vector<Module>& parts, std::string_view flags = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/link.ipp>
#endif
