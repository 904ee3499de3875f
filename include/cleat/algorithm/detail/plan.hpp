/// \file
/// How a recipe is run: the sources of its kernels, their scratch memory, and the commands to enqueue.
#pragma once

#include <cleat/algorithm/detail/recipe.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Scratch memory that kernels reach through the pointer `name`. It is null if the kernels need none for this size.
struct ScratchArgument {
    const char* name = nullptr;
    ElementType element{};
    std::shared_ptr<BufferState> buffer{};
};

struct NumberArgument {
    const char* name = nullptr;
    std::size_t number = 0;
};

/// One command. If `kernel` is null, it sets `bytes` bytes of `to` to those of `from`, or else to zeros.
struct Step {
    const char* kernel = nullptr; ///< The kernel's name without the prefix `cleat_`.
    std::size_t groups = 0;
    InplaceVector<std::size_t, 4> numbers{}; ///< The kernel's own arguments, of the type `INDEX`.
    std::shared_ptr<BufferState> from{}, to{};
    std::size_t from_offset = 0, to_offset = 0, bytes = 0;
};

class Plan {
public:
    Plan(const Recipe& recipe, const Tiling& chosen, Scratch& store)
        : config{recipe.config}, tiling{chosen}, count{recipe.count}, chunks{chunks_for(chosen, count)},
          index_bytes{recipe.is_wide ? sizeof(cl_ulong) : sizeof(cl_uint)},
          is_commutative{recipe.is_commutative}, summed{recipe.sizes.summed}, store_{store} {}

    [[nodiscard]] bool on_cpu() const { return tiling.group == 1; }

    /// Appends kernel sources to the program. They must be constants, because their addresses identify the program.
    void add_sources(std::initializer_list<std::string_view> constants) {
        for (const std::string_view constant : constants)
            if (!constant.empty())
                sources.add(constant.data());
    }

    void define(const char* name, std::size_t number = 1) { macros.add({name, number}); }

    /// Gives all the kernels an argument of the type `INDEX`.
    void number(const char* name, std::size_t value) { numbers.add({name, value}); }

    /// Gives all the kernels a pointer to `elements` elements of scratch memory, and returns its buffer.
    std::shared_ptr<BufferState> scratch(const char* name, ScratchUse use, const ElementType& element,
                                         std::size_t elements) {
        const std::size_t bytes = elements * (element.size != 0 ? element.size : index_bytes);
        return scratches.emplace_back(ScratchArgument{name, element, bytes != 0 ? store_.get(use, bytes) : nullptr})
            .buffer;
    }

    /// Gives all the kernels the scratch memory `sums`.
    void sums(std::size_t elements) {
        scratch("sums", ScratchUse::sums, element_of<cl_uchar>, elements * sum_bytes(summed));
    }

    /// Gives all the kernels a pointer to scratch memory that was all zeros at first, and the number `stamp`, which no
    /// earlier launch has used for that memory.
    void stamped(const char* name, ScratchUse use, const ElementType& element, std::size_t elements) {
        auto [buffer, stamp] = elements != 0 ? store_.stamped(use, elements * element.size, 1)
                                             : std::pair<std::shared_ptr<BufferState>, cl_uint>{};
        scratches.push_back({name, element, std::move(buffer)});
        number("stamp", stamp);
    }

    void launch(const char* kernel, std::size_t groups, std::initializer_list<std::size_t> own = {}) {
        if (groups != 0)
            steps.push_back({kernel, groups, own});
    }

    void clear(const std::shared_ptr<BufferState>& buffer, std::size_t offset, std::size_t bytes) {
        steps.push_back({.to = buffer, .to_offset = offset, .bytes = bytes});
    }

    void copy(const Operand& from, const Operand& to) {
        steps.push_back({nullptr, 0, {}, from.buffer, to.buffer, from.offset, to.offset, from.size_bytes()});
    }

    const AlgorithmConfig& config;
    const Tiling tiling;
    const std::size_t count;
    Chunks chunks; ///< Kernels see its length as `chunk_length`.
    const std::size_t index_bytes;
    const bool is_commutative;
    const std::size_t summed;
    InplaceVector<const char*, 20> sources;
    InplaceVector<KernelMacro, 10> macros;
    InplaceVector<NumberArgument, 8> numbers;
    std::vector<ScratchArgument> scratches;
    std::vector<Step> steps;

private:
    Scratch& store_;
};

/// Returns the key under which the program is kept. Calls with equal keys use the same program.
inline std::string key_of(const Recipe& recipe, const Plan& plan, bool reports) {
    std::string key;
    key.reserve(1000);
    const auto add = [&key](const auto&... parts) {
        static_assert((std::has_unique_object_representations_v<std::remove_cvref_t<decltype(parts)>> && ...));
        std::array<char, (sizeof parts + ...)> bytes; // NOLINT(bugprone-sizeof-expression)
        char* at = bytes.data();
        ((std::memcpy(at, &parts, sizeof parts), at += sizeof parts), ...);
        key.append(bytes.data(), bytes.size());
    };
    const auto add_all = [&]<class List>(const List& list) {
        static_assert(std::has_unique_object_representations_v<std::remove_cvref_t<decltype(*list.begin())>>);
        const std::string_view bytes{reinterpret_cast<const char*>(std::to_address(list.begin())),
                                     static_cast<std::size_t>(list.end() - list.begin()) * sizeof *list.begin()};
        add(bytes.size());
        key += bytes;
    };
    add(recipe.algorithm, recipe.family, recipe.is_wide, reports, plan.tiling.group, plan.tiling.run, plan.tiling.items,
        recipe.order_source.data(), recipe.key_type.value_or(index_type), recipe.value_type.value_or(index_type));
    add_all(recipe.instructions);
    add_all(recipe.ports);
    add_all(recipe.macros);
    add_all(plan.macros);
    add_all(plan.sources);
    for (const RangeArgument& range : recipe.ranges)
        add('r', range.name, range.element, range.pitch, range.access, range.is_packed);
    for (const KernelValue& value : recipe.values)
        add('v', value.element);
    for (const Function& function : recipe.functions) {
        add('f', function.purpose, function.builtin, function.parameters[0], function.snippet.code.size());
        key += function.snippet.code;
        for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
            add(binding.range.buffer ? 'b' : 'n', binding.name.size());
            key += binding.name;
        }
        for (const Include& include : SnippetAccess::includes(function.snippet))
            add('i', include.checksum);
    }
    return key;
}

} // namespace cleat::inline CLEAT_ABI::detail
