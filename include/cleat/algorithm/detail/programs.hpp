/// \file
/// The algorithms' kernels, built for each context and kept while they are in use.
#pragma once

#include <cleat/algorithm/detail/build_checks.hpp>
#include <cleat/algorithm/detail/operation_check.hpp>
#include <cleat/algorithm/detail/program_key.hpp>
#include <cleat/algorithm/detail/program_text.hpp>
#include <cleat/program/kernel.hpp>

#include <map>

namespace cleat::inline CLEAT_ABI::detail {

struct AlgorithmKernel {
    std::string step; ///< The kernel's name without the prefix `cleat_`.
    Kernel kernel;
    /// The number that each parameter was last set to. The kernel's lock guards this member.
    mutable std::vector<std::optional<std::uint64_t>> numbers{};
};

struct AlgorithmProgram {
    std::uint64_t identity = 0; ///< The checksum of the source.
    Program program{};
    std::vector<AlgorithmKernel> kernels{};
    std::size_t allowed_group = SIZE_MAX; ///< The largest work-group in which the device runs all the kernels.

    [[nodiscard]] const AlgorithmKernel& kernel(std::string_view step) const {
        const auto found = std::find_if(kernels.begin(), kernels.end(), [&](auto& one) { return one.step == step; });
        if (found == kernels.end())
            fail(CL_INVALID_KERNEL_NAME, {"the driver built an algorithm without its kernel \"", step, "\""});
        return *found;
    }
};

/// The programs that algorithms have most recently used in one context. The context keeps this object in a slot.
class AlgorithmPrograms {
public:
    static constexpr std::string_view cleat_slot_name = "algorithm programs";

    /// The number of programs that are kept for each device. Each takes about 0.2 MiB. Tests may lower the number.
    std::size_t capacity = 256;

    explicit AlgorithmPrograms(const Context& inner) : context_{inner} {
        for (const Device& device : context_.devices()) {
            devices_.push_back({device, algorithm_config_for(context_, device)});
            if (quirks_of(device).breaks_optimised)
                flags_ = "-cl-opt-disable -Dalways_inline=noinline";
        }
    }

    /// Tests may change the result before the context runs its first algorithm.
    [[nodiscard]] AlgorithmConfig& config(const Device& device) { return on(device).config; }

    /// Returns the program for a call, and builds it unless it is kept. A build blocks only the threads that need the
    /// same program.
    [[nodiscard]] std::shared_ptr<const AlgorithmProgram> get(const Device& device, const Recipe& recipe,
                                                              const Plan& plan, bool reports) {
        const std::shared_ptr<Entry> entry = use(on(device), key_of(recipe, plan, reports));
        if (!entry->is_built.load(std::memory_order_acquire)) {
            const std::lock_guard building{entry->mutex};
            if (!entry->is_built)
                entry->program = build(device, recipe, plan, reports);
            entry->is_built = true;
        }
        return {entry, &entry->program};
    }

    /// Returns the number of programs that are kept.
    [[nodiscard]] std::size_t size() {
        std::vector<std::uint64_t> identities;
        for_each_built([&](const AlgorithmProgram& one) {
            if (!contains(identities, one.identity))
                identities.push_back(one.identity);
        });
        return identities.size();
    }

private:
    struct Entry {
        std::uint64_t last_use = 0; ///< Guarded by `mutex_`.
        std::atomic<bool> is_built{false};
        std::mutex mutex;
        AlgorithmProgram program;
    };

    struct DevicePrograms {
        Device device;
        AlgorithmConfig config;
        std::map<std::string, std::shared_ptr<Entry>> entries{}; ///< The keys are too long to hash quickly.
    };

    DevicePrograms& on(const Device& device) {
        return *std::find_if(devices_.begin(), devices_.end(), [&](auto& one) { return one.device == device; });
    }

    /// Finds or adds the entry of `key`. A new entry may replace the least recently used one, which lives on until the
    /// calls that use it have returned.
    [[nodiscard]] std::shared_ptr<Entry> use(DevicePrograms& own, std::string key) {
        std::shared_ptr<Entry> replaced; // is destroyed after the lock is released
        const std::lock_guard lock{mutex_};
        auto found = own.entries.find(key);
        if (found == own.entries.end()) {
            if (own.entries.size() >= capacity) {
                const auto oldest = std::min_element(own.entries.begin(), own.entries.end(), [](auto& a, auto& b) {
                    return a.second->last_use < b.second->last_use;
                });
                replaced = std::move(oldest->second);
                own.entries.erase(oldest);
            }
            found = own.entries.emplace(std::move(key), share<Entry>()).first;
        }
        found->second->last_use = ++uses_;
        return found->second;
    }

    template <class Visit>
    void for_each_built(const Visit& visit) {
        const std::lock_guard lock{mutex_};
        for (const DevicePrograms& own : devices_)
            for (const auto& [key, entry] : own.entries)
                if (entry->is_built)
                    visit(entry->program);
    }

    /// Builds the program, but not its kernels. Algorithms whose source is the same share a program.
    [[nodiscard]] CLEAT_SETUP AlgorithmProgram compile(const Recipe& recipe, const Plan& plan, bool reports) {
        try {
            check_operation(recipe);
            const Source source = ProgramText{recipe, plan, reports}.source();
            AlgorithmProgram built{.identity = checksum(source.expanded())};
            for_each_built([&](const AlgorithmProgram& one) {
                if (one.identity == built.identity && !built.program)
                    built.program = one.program;
            });
            if (built.program)
                return built;
            built.program = Program{context_, source, flags_};
            if (const std::string remarks = built.program.log(); !trim(remarks).empty())
                log(LogLevel::debug, {recipe.algorithm, ": the compiler says: ", remarks});
            return built;
        } catch (const BuildError& error) {
            fail_build(recipe, error);
        }
    }

    [[nodiscard]] CLEAT_SETUP AlgorithmProgram build(const Device& device, const Recipe& recipe, const Plan& plan,
                                                     bool reports) {
        for (const Device& one : context_.devices()) {
            for (const ElementType& element : elements_of(recipe))
                check_supported(recipe.algorithm, one, element);
            check_parameter_size(recipe, plan, reports, one);
        }
        AlgorithmProgram built = compile(recipe, plan, reports);
        // A histogram's bins take what the device has.
        const std::uint64_t planned = recipe.family == Family::histogram
                                          ? plan.config.local_memory
                                          : local_bytes(recipe.family, plan.tiling, recipe.element_sizes());
        constexpr std::string_view prefix = "cleat_";
        for (const std::string& name : built.program.kernel_names()) {
            if (!name.starts_with(prefix)) // the kernel comes from a source that a snippet includes
                continue;
            const Kernel kernel{built.program, name};
            Signature& signature = Internals::state(kernel).signature;
            built.kernels.push_back({name.substr(prefix.size()), kernel});
            built.kernels.back().numbers.resize(signature.parameters.size());
            signature.name = text({recipe.algorithm, ".", built.kernels.back().step}); // for traces and errors
            // NVIDIA's driver reports a limit of 256 even for a kernel that can run in larger groups.
            if (plan.tiling.strategy == Strategy::gpu)
                built.allowed_group = (std::min)(built.allowed_group, kernel.max_group_size(device));
            log(LogLevel::debug, {signature.name, " has ", kernel.info<CL_KERNEL_LOCAL_MEM_SIZE>(device),
                                  " bytes of local memory, and at most ", planned, " were planned"});
        }
        warn_of_numeric_literals(recipe);
        return built;
    }

    /// Warns once when many snippets differ only in their numeric literals, because each builds its own program.
    CLEAT_SETUP void warn_of_numeric_literals(const Recipe& recipe) {
        constexpr std::size_t many = 8;
        for (const Function& function : recipe.functions) {
            std::unique_lock lock{mutex_};
            if (snippets_.size() > 4 * capacity)
                snippets_.clear();
            std::vector<std::uint64_t>& alike = snippets_[checksum(without_numbers(function.snippet.code))];
            if (warned_ || contains(alike, checksum(function.snippet.code)))
                continue;
            alike.push_back(checksum(function.snippet.code));
            if (alike.size() < many)
                continue;
            warned_ = true;
            lock.unlock();
            log(LogLevel::warn, {recipe.algorithm, ": ", many, " snippets like \"", function.snippet.code,
                                 "\" differ only in their numbers, and each has built a program; ",
                                 "name the number, and give its value by Snippet::with"});
        }
    }

    Context context_;
    std::list<DevicePrograms> devices_;
    std::string_view flags_;
    std::mutex mutex_;
    std::uint64_t uses_ = 0;
    /// The checksums of recent snippets, keyed by the checksum of their text without numbers.
    std::map<std::uint64_t, std::vector<std::uint64_t>> snippets_;
    bool warned_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
