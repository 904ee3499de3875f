/// \file
/// The algorithms' kernels, built for each context and kept while they are in use.
#pragma once

#include <cleat/algorithm/detail/operation_check.hpp>
#include <cleat/algorithm/detail/program_text.hpp>
#include <cleat/program/kernel.hpp>

#include <unordered_map>

namespace cleat::inline CLEAT_ABI::detail {

struct AlgorithmKernel {
    std::string step; ///< The kernel's name without the prefix `cleat_`.
    Kernel kernel;
    /// The number that each parameter was last set to. Capacity numbers stay the same between launches, and are then
    /// not set again. The kernel's lock guards this member.
    mutable std::vector<std::optional<std::uint64_t>> numbers{};
};

struct AlgorithmProgram {
    Shape shape{};
    std::uint64_t identity = 0; ///< The checksum of the source.
    Program program{};
    std::vector<AlgorithmKernel> kernels{};
};

/// Throws unless the device can compute with the element.
CLEAT_SETUP inline void check_supported(const char* algorithm, const Device& device, const ElementType& element) {
    const auto check_one = [&](Scalar scalar, bool is_field) {
        const char* const lacked = scalar == Scalar::f64 ? (device.has_fp64() ? nullptr : "double")
                                   : row_of(scalar).size == 8 && !device.has_int64() ? "64-bit integers"
                                   : scalar == Scalar::f16 && is_field && !device.has_extension("cl_khr_fp16")
                                       ? "half"
                                       : nullptr;
        if (lacked)
            fail(CL_INVALID_OPERATION, {algorithm, ": ", device.name(), " cannot compute with ", lacked,
                                        is_field ? ", which is in " + plain_name(element) : ""});
    };
    check_one(element.scalar, false);
    if (element.declared)
        for (const Leaf& leaf : element.declared().leaves)
            check_one(leaf.type.scalar, true);
}

/// Throws if the call's values and ranges leave the kernels no room for their own parameters.
CLEAT_SETUP inline void check_parameter_size(const AlgorithmSpec& spec, const Device& device) {
    constexpr std::size_t own = 10 * sizeof(cl_ulong);
    std::size_t bytes = 0;
    const auto add = [&](std::size_t size, std::size_t count) { bytes = (divide_up(bytes, size) + count) * size; };
    for_each_argument(
        spec, [&](const NamedRange&, const Binding*) { add(sizeof(cl_ulong), 2); },
        [&](const NamedValue& value, const Binding*) {
            if (value.element.size == 0 || goes_in_buffer(value.element))
                add(sizeof(cl_ulong), 1);
            else if (value.element.declared)
                add(sizeof(ValuePiece), pieces_of(value.element));
            else
                add(value.element.size, 1);
        });
    if (const std::size_t limit = device.info<CL_DEVICE_MAX_PARAMETER_SIZE>(); bytes + own > limit)
        fail(CL_OUT_OF_RESOURCES,
             {spec.algorithm, ": the snippets' values take ", bytes + own, " bytes of kernel arguments, and ",
              device.name(), " has ", limit, "; put them in a buffer"});
}

/// Throws the error of a failed build again, with the call's snippets and with any advice.
[[noreturn]] CLEAT_COLD inline void fail_build(const AlgorithmSpec& spec, const BuildError& error) {
    std::string snippets;
    for (const Function& function : spec.functions) {
        if (function.builtin)
            continue;
        const auto refuse = [&](std::string_view marker, std::string_view kind, std::string_view initial,
                                std::string_view cast) {
            if (function.purpose == Purpose::function && error.log().find(text({"'", marker, "'"})) != snippets.npos)
                fail(CL_INVALID_VALUE,
                     {spec.algorithm, ": the snippet \"", function.snippet.code, "\" has a ", kind, " value, which ",
                      plain_name(spec.sum), " would truncate; give the result a ", kind,
                      " type, as with the initial value ", initial, ", or cast the snippet's value to ", cast});
        };
        refuse(refused_long, "64-bit", "0LL", "int");
        refuse(refused_real, "floating-point", "0.0f or 0.0", "an integer");
        append(snippets, {", with the ", function.purpose == Purpose::operation ? "operation" : "snippet", " \"",
                          function.snippet.code, "\""});
    }
    const std::vector<ElementType> elements = elements_of(spec);
    if (!snippets.empty() && std::any_of(elements.begin(), elements.end(), [](auto& one) { return one.is_complex; }))
        snippets += complex_hint;
    std::string message = text({spec.algorithm, ": cannot build the kernels"});
    if (spec.ranges.begin() != spec.ranges.end())
        append(message, {" for ", plain_name(spec.ranges.begin()->operand->element)});
    throw BuildError{error.code(), message + snippets, error.log()};
}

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
    [[nodiscard]] std::shared_ptr<const AlgorithmProgram> get(const Device& device, const AlgorithmSpec& spec) {
        DevicePrograms& own = on(device);
        const std::shared_ptr<Entry> entry = use(own, key_of(spec));
        if (!entry->is_built.load(std::memory_order_acquire)) {
            const std::lock_guard building{entry->mutex};
            if (!entry->is_built)
                entry->program = build(device, spec, own.config);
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
        std::unordered_map<std::string, std::shared_ptr<Entry>> entries{};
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

    /// Builds the program for one shape, but not its kernels. Algorithms whose source is the same share a program.
    [[nodiscard]] CLEAT_SETUP AlgorithmProgram compile(const AlgorithmSpec& spec, const Shape& shape) {
        try {
            check_operation(spec);
            const Source source = ProgramText{spec, shape}.source();
            AlgorithmProgram built{.shape = shape, .identity = checksum(source.expanded())};
            for_each_built([&](const AlgorithmProgram& one) {
                if (one.identity == built.identity && !built.program)
                    built.program = one.program;
            });
            if (built.program)
                return built;
            built.program = Program{context_, source, flags_};
            if (const std::string remarks = built.program.log(); !trim(remarks).empty())
                log(LogLevel::debug, {spec.algorithm, ": the compiler says: ", remarks});
            return built;
        } catch (const BuildError& error) {
            fail_build(spec, error);
        }
    }

    /// Builds the kernels. If the device then reports that a kernel needs smaller work-groups, builds them again.
    [[nodiscard]] CLEAT_SETUP AlgorithmProgram build(const Device& device, const AlgorithmSpec& spec,
                                                     AlgorithmConfig config) {
        for (const Device& one : context_.devices()) {
            for (const ElementType& element : elements_of(spec))
                check_supported(spec.algorithm, one, element);
            check_parameter_size(spec, one);
        }
        constexpr std::string_view prefix = "cleat_";
        for (;;) {
            AlgorithmProgram built = compile(spec, shape_for(config, spec.family, spec.largest, spec.summed));
            const Program& program = built.program;
            std::size_t allowed = built.shape.group;
            for (const std::string& name : program.kernel_names()) {
                if (!name.starts_with(prefix)) // the kernel comes from a source that a snippet includes
                    continue;
                const Kernel kernel{program, name};
                Signature& signature = Internals::state(kernel).signature;
                built.kernels.push_back({name.substr(prefix.size()), kernel});
                built.kernels.back().numbers.resize(signature.parameters.size());
                signature.name = text({spec.algorithm, ".", built.kernels.back().step}); // for traces and errors
                allowed = (std::min)(allowed, kernel.max_group_size(device));
                log(LogLevel::debug, {signature.name, " has ", kernel.info<CL_KERNEL_LOCAL_MEM_SIZE>(device),
                                      " bytes of local memory, and at most ",
                                      planned_local_bytes(config, spec.family, built.shape, spec.largest, spec.summed),
                                      " were planned"});
            }
            // NVIDIA's driver reports a limit of 256 even for a kernel that can run in larger groups.
            if (allowed == built.shape.group || built.shape.strategy != Strategy::gpu) {
                warn_of_numeric_literals(spec);
                return built;
            }
            config.max_group = allowed;
        }
    }

    /// Warns once when many snippets differ only in their numeric literals, because each builds its own program.
    CLEAT_SETUP void warn_of_numeric_literals(const AlgorithmSpec& spec) {
        constexpr std::size_t many = 8;
        for (const Function& function : spec.functions) {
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
            log(LogLevel::warn, {spec.algorithm, ": ", many, " snippets like \"", function.snippet.code,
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
    std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> snippets_;
    bool warned_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
