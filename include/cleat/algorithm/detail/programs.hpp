/// \file
/// The algorithms' kernels, built once for each context.
#pragma once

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

/// The programs that algorithms have built in one context. The context keeps this object in a slot.
class AlgorithmPrograms {
public:
    static constexpr std::string_view cleat_slot_name = "algorithm programs";

    explicit AlgorithmPrograms(const Context& inner) : context_{inner} {
        for (const Device& device : context_.devices())
            devices_.push_back({device, algorithm_config_for(context_, device)});
    }

    /// Tests may change the result before the context runs its first algorithm.
    [[nodiscard]] AlgorithmConfig& config(const Device& device) { return on(device).config; }

    /// Returns the program for a call, and builds it on first use. The program lives as long as the context. A build
    /// blocks only the threads that need the same program.
    [[nodiscard]] const AlgorithmProgram& get(const Device& device, const AlgorithmSpec& spec) {
        DevicePrograms& own = on(device);
        std::string key = key_of(spec);
        std::unique_lock lock{mutex_};
        Entry& entry = own.entries[std::move(key)];
        lock.unlock();
        if (!entry.is_built.load(std::memory_order_acquire)) {
            const std::lock_guard building{entry.mutex};
            if (!entry.is_built)
                entry.program = build(device, spec, own.config);
            entry.is_built = true;
        }
        return entry.program;
    }

    /// Returns the number of programs built so far.
    [[nodiscard]] std::size_t size() {
        const std::lock_guard lock{mutex_};
        return programs_.size();
    }

private:
    struct Entry {
        std::atomic<bool> is_built{false};
        std::mutex mutex;
        AlgorithmProgram program;
    };

    struct DevicePrograms {
        Device device;
        AlgorithmConfig config;
        std::unordered_map<std::string, Entry> entries{};
    };

    DevicePrograms& on(const Device& device) {
        return *std::find_if(devices_.begin(), devices_.end(), [&](auto& one) { return one.device == device; });
    }

    /// Builds the program for one shape. Algorithms whose source is the same share a program.
    [[nodiscard]] CLEAT_SETUP Program compile(const AlgorithmSpec& spec, const Shape& shape) {
        try {
            const Source source = ProgramText{spec, shape}.source();
            const std::uint64_t identity = checksum(source.expanded());
            std::unique_lock lock{mutex_};
            if (const auto found = programs_.find(identity); found != programs_.end())
                return found->second;
            lock.unlock();
            const Program program{context_, source};
            if (const std::string remarks = program.log(); !trim(remarks).empty())
                log(LogLevel::debug, {spec.algorithm, ": the compiler says: ", remarks});
            lock.lock();
            return programs_[identity] = program;
        } catch (const BuildError& error) {
            std::string message = text({spec.algorithm, ": cannot build the kernels"});
            if (spec.ranges.begin() != spec.ranges.end())
                append(message, {" for ", plain_name(spec.ranges.begin()->operand->element)});
            for (const Function& function : spec.functions)
                if (!function.builtin)
                    append(message, {", with the ", function.purpose == Purpose::operation ? "operation" : "snippet",
                                     " \"", function.snippet.code, "\""});
            throw BuildError{error.code(), message, error.log()};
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
            AlgorithmProgram built{.shape = shape_for(config, spec.family, spec.largest, spec.summed)};
            const Program program = compile(spec, built.shape);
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
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, Program> programs_;
    /// The checksums of the snippets seen so far, keyed by the checksum of their text without numbers.
    std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> snippets_;
    bool warned_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
