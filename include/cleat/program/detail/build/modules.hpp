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

/// The modules and the options of one link.
class Link {
public:
    /// Throws unless there are modules, and they share a context.
    CLEAT_SETUP Link(std::vector<const ModuleState*> parts, std::string_view flags)
        : parts_{std::move(parts)}, flags_{flags} {
        check_driver_usable();
        if (parts_.empty())
            fail(CL_INVALID_VALUE, {"cannot link no modules"});
        whole_.context = parts_.front()->context;
        put_texts(whole_.cache_inputs, {"link", flags});
        for (const ModuleState* part : parts_) {
            if (part->context != whole_.context)
                fail(CL_INVALID_CONTEXT, {"cannot link modules of different contexts, even on the same device: "
                                          "compile them all in one Context"});
            for (const Unit& unit : part->units)
                whole_.units.push_back({unit.input, Handle<cl_program>::retain(unit.handle.get())});
            if (part->cache_inputs.empty())
                whole_.cache_inputs.clear();
            else if (!whole_.cache_inputs.empty())
                put_texts(whole_.cache_inputs, {part->cache_inputs});
        }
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
        CachedBuild cached{slot_of(whole_)};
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
            made = cached.finish(std::move(input), std::move(built), std::move(signatures));
            if (cached.wants_binary())
                link_again_at_exit(cached.slot());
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
        std::vector<cl_program> raw;
        bool has_cached = false;
        for (const ModuleState* part : parts_) {
            raw.push_back(part->handle.get());
            has_cached = has_cached || !part->cache_entry.empty();
        }
        cl_int code = CL_SUCCESS;
        whole_.handle = try_link(whole_.context, raw, flags_, code);
        if (code != CL_SUCCESS && has_cached) { // a driver may refuse its own binary only now
            whole_.handle = link_again(whole_, {}, " -cl-kernel-arg-info", flags_, code);
            if (code == CL_SUCCESS)
                drop_entries_of_parts();
        }
        // The fault that `failed_on_argument_info` describes may show only at the link.
        if (code != CL_SUCCESS && Internals::state(whole_.context).quirks.argument_info_breaks)
            whole_.handle = link_again(whole_, {}, {}, flags_, code);
        whole_.log = whole_.handle ? read_log(whole_.context, whole_.handle.get(), {}) : "";
        check_build(code, "link the modules", flags_, whole_.log);
    }

    CLEAT_SETUP void drop_entries_of_parts() const {
        for (const ModuleState* part : parts_) {
            if (!part->cache_entry.empty()) {
                log(LogLevel::warn, {"program cache: ", part->cache_entry, " does not link and is dropped"});
                remove_file(part->cache_entry);
            }
        }
    }

    /// The link at exit takes the modules from their own entries.
    CLEAT_SETUP void link_again_at_exit(const CacheSlot& slot) const {
        std::list<CacheSlot> entries;
        for (const ModuleState* part : parts_)
            entries.push_back(slot_of(*part));
        const auto make = [entries, flags = flags_](const Context& context, const SavedProgram&) {
            std::vector<Handle<cl_program>> modules;
            std::vector<cl_program> raw;
            for (const CacheSlot& entry : entries) {
                const SavedProgram saved = entry.read();
                if (!has_binaries(saved.devices))
                    return Handle<cl_program>{};
                raw.push_back(modules.emplace_back(program_from_binaries(context, saved.devices)).get());
            }
            cl_int code = CL_SUCCESS;
            Handle<cl_program> linked = try_link(context, raw, flags, code);
            return code == CL_SUCCESS ? std::move(linked) : Handle<cl_program>{};
        };
        add_binary_at_exit({slot, whole_.context.devices(), make});
    }

    std::vector<const ModuleState*> parts_;
    std::string flags_;
    ModuleState whole_;
};

} // namespace cleat::inline CLEAT_ABI::detail
