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
    static constexpr std::size_t most_numbers = 4;

    const char* kernel = nullptr; ///< The kernel's name without the prefix `cleat_`.
    std::size_t groups = 0;
    InplaceVector<std::size_t, most_numbers> numbers{}; ///< The kernel's own arguments, of the type `INDEX`.
    std::shared_ptr<BufferState> from{}, to{};
    std::size_t from_offset = 0, to_offset = 0, bytes = 0;
};

/// Whether kernels may use `steps_source`, and so run in one launch what would take several launches.
constexpr bool may_await_steps(const AlgorithmConfig& config, const Tiling& tiling) {
    return tiling.strategy == Strategy::nvidia && config.chain_block != 0;
}

class Plan {
public:
    Plan(const Recipe& recipe, const Tiling& chosen, Scratch& store)
        : config{recipe.config}, family{recipe.family}, tiling{chosen}, count{recipe.count},
          chunks{chunks_for(chosen, count)}, index_bytes{recipe.is_wide ? sizeof(cl_ulong) : sizeof(cl_uint)},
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
        return scratches
            .emplace_back(ScratchArgument{name, element, bytes != 0 ? store_.get(use, bytes, count) : nullptr})
            .buffer;
    }

    /// Gives all the kernels the scratch memory `sums`.
    void sums(std::size_t elements) {
        scratch("sums", ScratchUse::sums, element_of<cl_uchar>, elements * sum_bytes(summed));
    }

    /// Gives all the kernels a pointer to scratch memory that was all zeros at first, and the number `stamp_name`,
    /// which no earlier launch has used for that memory.
    void stamped(const char* name, const char* stamp_name, ScratchUse use, const ElementType& element,
                 std::size_t elements) {
        auto [buffer, stamp] = elements != 0 ? store_.stamped(use, elements * element.size, 1)
                                             : std::pair<std::shared_ptr<BufferState>, cl_uint>{};
        scratches.push_back({name, element, std::move(buffer)});
        number(stamp_name, stamp);
    }

    /// Gives all the kernels a pointer to scratch memory that is all zeros. They must leave it so.
    void zeroed(const char* name, ScratchUse use, const ElementType& element, std::size_t elements) {
        scratches.push_back(
            {name, element, elements != 0 ? store_.stamped(use, elements * element.size, 0).first : nullptr});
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
    const Family family;
    const Tiling tiling;
    const std::size_t count;
    Chunks chunks; ///< Kernels see its length as `chunk_length`.
    const std::size_t index_bytes;
    const bool is_commutative;
    const std::size_t summed;
    InplaceVector<const char*, 24> sources;
    InplaceVector<KernelMacro, 10> macros;
    InplaceVector<NumberArgument, 8> numbers;
    std::vector<ScratchArgument> scratches;
    std::vector<Step> steps;

private:
    Scratch& store_;
};

} // namespace cleat::inline CLEAT_ABI::detail
