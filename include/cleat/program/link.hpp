/// \file
/// Separate compilation: modules, libraries of them, and linking.
#pragma once

#include <cleat/program/detail/build/module_state.hpp>
#include <cleat/program/program.hpp>

namespace cleat::inline CLEAT_ABI {

/// A compiled source, or a library of them, to be linked. Immutable, and never cached on disk.
class Module : public detail::Object<Module, cl_program, detail::ModuleState> {
public:
    Module() = default;

    /// Compiles a source with the compiler's options. Blocks. Throws a `BuildError` with the compiler's log.
    Module(const Context& in, Source from, std::string_view flags = {});

    /// Joins modules of one context into a library. Blocks. Throws a `BuildError`.
    [[nodiscard]] static Module library(const std::vector<Module>& parts, std::string_view flags = {});

    /// The context that it belongs to.
    [[nodiscard]] Context context() const;
    /// What the compiler or linker said.
    [[nodiscard]] std::string log() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Module";
    friend Program link(const std::vector<Module>&, std::string_view);
    static Module join(const std::vector<Module>& parts, std::string_view flags);
    static Module from_handle(detail::Handle<cl_program> handle);
};

/// Links modules of one context, with the linker's options. Blocks. Throws a `BuildError` with the linker's log.
[[nodiscard]] Program link(const std::vector<Module>& parts, std::string_view flags = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/link.ipp>
#endif
