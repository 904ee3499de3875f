/// \file
/// The cache's part in building or linking one program.
#pragma once

#include <cleat/program/detail/cache/pending_binaries.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Call `load` first. If that finds no binary, make the program and call `finish`.
class CachedBuild {
public:
    /// The slot must outlive this object.
    CLEAT_SETUP explicit CachedBuild(CacheSlot& slot) : slot_{slot}, entry_{slot.read()} {}

    /// Returns the program of the entry's binaries, which takes over `input`. Returns null if the entry has no
    /// binaries, or if the driver refuses them.
    [[nodiscard]] CLEAT_SETUP std::shared_ptr<ProgramState> load(BuildInput& input) {
        if (!has_binaries(entry_.devices))
            return nullptr;
        try {
            Built restored = restore(input, entry_);
            if (input.text.empty()) // `create_kernel` could not make a linked program again
                for (const std::string& name : restored.kernel_names)
                    create("create a kernel", api::clCreateKernel, restored.handle.get(), name.c_str());
            log(LogLevel::debug, {"program cache: loaded ", slot_.path()});
            return assemble(std::move(input), std::move(restored), std::move(entry_.signatures), slot_.path());
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", slot_.path(), " is rebuilt: ", error.what()});
            return nullptr;
        }
    }

    /// Whether there is an entry. It has the program's signatures, with or without binaries.
    [[nodiscard]] bool has_entry() const noexcept { return !entry_.devices.empty(); }

    /// Returns the program, and stores its entry. `signatures` is ignored if `has_entry()`. `remake` is called only if
    /// the entry gets its binary at exit.
    [[nodiscard]] CLEAT_SETUP std::shared_ptr<ProgramState>
    finish(BuildInput&& input, Built&& built, std::vector<Signature>&& signatures, RemakeProgram remake) {
        const bool is_slow = Internals::state(input.context).quirks.binaries_are_slow;
        const bool is_hit = is_slow && has_entry() && !has_binaries(entry_.devices);
        if (has_entry())
            signatures = std::move(entry_.signatures);
        if (is_hit) {
            built.log = entry_.log;
            log(LogLevel::debug, {"program cache: loaded ", slot_.path(), ", and left the code to the driver's cache"});
        }
        if (slot_ && signatures.size() == built.kernel_names.size()) {
            if (!is_hit)
                slot_.write(input.context, built, signatures, !is_slow);
            if (is_slow && (has_entry() || is_small_program(slot_.source_bytes(), signatures.size())))
                add_binary_at_exit(slot_, input.context, remake);
        }
        return assemble(std::move(input), std::move(built), std::move(signatures), is_hit ? slot_.path() : "");
    }

private:
    CacheSlot& slot_;
    SavedProgram entry_;
};

} // namespace cleat::inline CLEAT_ABI::detail
