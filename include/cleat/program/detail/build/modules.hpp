/// \file
/// Makes modules, libraries and linked programs, through the cache.
#pragma once

#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/linker.hpp>
#include <cleat/program/detail/cache/cached_build.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline CacheSlot slot_of(const ModuleState& module) {
    return {module.context.devices(), module.cache_inputs, {}, !module.cache_inputs.empty()};
}

/// Sets the module's handle and log from its cache entry. Returns false if there is no entry that the driver accepts.
CLEAT_SETUP inline bool load_module(const CacheSlot& slot, ModuleState& module) {
    SavedProgram entry = slot.read();
    if (!has_binaries(entry.devices))
        return false;
    try {
        Handle<cl_program> loaded = program_from_binaries(module.context, entry.devices);
        const auto type = query<CL_PROGRAM_BINARY_TYPE>(on_first_device(loaded.get()));
        if (type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && type != CL_PROGRAM_BINARY_TYPE_LIBRARY) {
            log(LogLevel::info, {"program cache: the driver does not load ", slot.path(), " as a module"});
            return false;
        }
        module.handle = std::move(loaded);
    } catch (const Error& error) {
        log(LogLevel::warn, {"program cache: ", slot.path(), " is rebuilt: ", error.what()});
        return false;
    }
    module.log = std::move(entry.log);
    module.cache_entry = slot.path();
    log(LogLevel::debug, {"program cache: loaded ", module.cache_entry});
    return true;
}

CLEAT_SETUP inline void store_module(CacheSlot& slot, const ModuleState& module) {
    slot.write(module.context, {Handle<cl_program>::retain(module.handle.get()), module.log}, {}, true);
}

/// Completes a module of one source.
CLEAT_SETUP inline std::shared_ptr<ModuleState> with_unit(ModuleState&& module, BuildInput&& input) {
    module.units.push_back({std::move(input), Handle<cl_program>::retain(module.handle.get())});
    return share<ModuleState>(std::move(module));
}

CLEAT_SETUP inline std::shared_ptr<ModuleState> compile_module(BuildInput&& input) {
    ModuleState module{input.context};
    if (input.cacheable)
        put_texts(module.cache_inputs, {"compile", input.options, input.text});
    if (CacheSlot slot = slot_of(module); !load_module(slot, module)) {
        module.handle = program_from_text(input.context, input.text);
        const cl_int code = try_build(module.handle.get(), input.flags, try_plain_compile);
        module.log = read_log(input.context, module.handle.get(), input.text);
        check_build(code, "compile the source", input.options, module.log);
        store_module(slot, module);
    }
    return with_unit(std::move(module), std::move(input));
}

/// Links a linked program's entry again, from the entries of its modules.
CLEAT_SETUP inline Handle<cl_program> link_entry(const Context& context, const SavedProgram& entry) {
    SavedReader in{entry.source, {}};
    std::string kind, flags;
    in.texts({&kind, &flags});
    std::list<Unit> modules;
    std::vector<cl_program> raw;
    for (ModuleState part{context}; !in.rest.empty(); raw.push_back(modules.back().handle.get())) {
        in.texts({&part.cache_inputs});
        const SavedProgram saved = slot_of(part).read();
        if (!has_binaries(saved.devices))
            return {};
        modules.push_back({{}, program_from_binaries(context, saved.devices)});
    }
    cl_int code = CL_SUCCESS;
    Handle<cl_program> linked = try_link(context, raw, flags, code);
    return code == CL_SUCCESS ? std::move(linked) : Handle<cl_program>{};
}

/// The modules and the options of one link.
class Link {
public:
    CLEAT_SETUP explicit Link(std::string_view flags) : flags_{flags} {
        put_texts(whole_.cache_inputs, {"link", flags});
    }

    /// Adds a module, which must outlive the link. Throws unless it has the context of the other modules.
    CLEAT_SETUP void add(const ModuleState& part) {
        if (parts_.empty())
            whole_.context = part.context;
        if (part.context != whole_.context)
            fail(CL_INVALID_CONTEXT, {"cannot link modules of different contexts, even on the same device: "
                                      "compile them all in one Context"});
        parts_.push_back(part.handle.get());
        for (const Unit& unit : part.units)
            whole_.units.push_back({unit.input, Handle<cl_program>::retain(unit.handle.get())});
        if (!part.cache_entry.empty())
            loaded_entries_.push_back(part.cache_entry);
        if (part.cache_inputs.empty())
            whole_.cache_inputs.clear();
        else if (!whole_.cache_inputs.empty())
            put_texts(whole_.cache_inputs, {part.cache_inputs});
    }

    [[nodiscard]] CLEAT_SETUP std::shared_ptr<ModuleState> library() && {
        if (CacheSlot slot = slot_of(whole_); !load_module(slot, whole_)) {
            run();
            store_module(slot, whole_);
        }
        return share<ModuleState>(std::move(whole_));
    }

    [[nodiscard]] CLEAT_SETUP std::shared_ptr<ProgramState> program() && {
        BuildInput input{.context = whole_.context, .options = flags_};
        CacheSlot slot = slot_of(whole_);
        CachedBuild cached{slot};
        std::shared_ptr<ProgramState> made = cached.load(input);
        if (!made) {
            run();
            Built built = with_kernel_names(std::move(whole_.handle), whole_.log);
            std::vector<Signature> signatures;
            if (!cached.has_entry()) {
                signatures = read_signatures(input, built);
                recover_linked_signatures(whole_, signatures);
                resolve_linked_types(whole_, signatures);
            }
            made = cached.finish(std::move(input), std::move(built), std::move(signatures), link_entry);
        }
        for (Unit& unit : whole_.units) {
            made->linked.texts.push_back(std::move(unit.input.text));
            made->linked.options.push_back(unit.input.all_options());
        }
        return made;
    }

private:
    /// Sets the handle and the log of `whole_`. Throws a `BuildError` if the link fails.
    CLEAT_SETUP void run() {
        cl_int code = CL_SUCCESS;
        whole_.handle = try_link(whole_.context, parts_, flags_, code);
        if (code != CL_SUCCESS && !loaded_entries_.empty()) { // a driver may refuse its own binary only now
            whole_.handle = link_again(whole_, {}, " -cl-kernel-arg-info", flags_, code);
            if (code == CL_SUCCESS)
                drop_loaded_entries();
        }
        // The fault that `failed_on_argument_info` describes may show only at the link.
        if (code != CL_SUCCESS && Internals::state(whole_.context).quirks.argument_info_breaks)
            whole_.handle = link_again(whole_, {}, {}, flags_, code);
        whole_.log = whole_.handle ? read_log(whole_.context, whole_.handle.get(), {}) : "";
        check_build(code, "link the modules", flags_, whole_.log);
    }

    CLEAT_SETUP void drop_loaded_entries() const {
        for (const std::string& path : loaded_entries_) {
            log(LogLevel::warn, {"program cache: ", path, " does not link and is dropped"});
            remove_file(path);
        }
    }

    std::vector<cl_program> parts_;
    std::vector<std::string> loaded_entries_; ///< The cache files that parts were loaded from.
    std::string flags_;
    ModuleState whole_;
};

} // namespace cleat::inline CLEAT_ABI::detail
