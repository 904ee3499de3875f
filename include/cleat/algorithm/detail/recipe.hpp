/// \file
/// What the kernels of one program load, compute and store. A recipe does not say how the work is divided.
#pragma once

#include <cleat/algorithm/detail/formula.hpp>
#include <cleat/algorithm/detail/tiling.hpp>
#include <cleat/algorithm/operation_for.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// An input or an output, for which the kernels get functions that load or store. Several ports of one name make a
/// struct, which is the type VALUE.
struct Port {
    const char* name = nullptr;
    ElementType type{};      ///< The type that is loaded or given to store.
    Term term = 0;           ///< An input's value, or the index at which an output is stored.
    std::uint16_t range = 0; ///< The range of an output.
    std::uint32_t is_output = 0;
};

/// A list of fixed capacity. It does not allocate, because every call of an algorithm makes several lists.
template <class T, std::size_t Capacity>
class InplaceVector {
public:
    InplaceVector() = default;
    InplaceVector(std::initializer_list<T> items) {
        for (const T& item : items)
            add(item);
    }

    void add(const T& item) { items_.at(size_++) = item; }
    [[nodiscard]] const T* data() const { return items_.data(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::size_t size_ = 0;
};

/// A macro whose value is a number, or else a constant text.
struct KernelMacro {
    const char* name = nullptr;
    std::size_t number = 0;
    const char* text = nullptr;
};

/// The recipe refers to its snippets and to the caller's operands, so those must outlive the job.
class Recipe : public Formula {
public:
    /// Kernels see `count` as `n`.
    Recipe(const char* name, const AlgorithmConfig& limits, Family kernels, std::size_t elements)
        : Formula{name, limits}, family{kernels}, count{elements} {
        count_up_to(count);
        ports.reserve(4);
    }

    /// Makes a term the input `name`. If `as` is given, the term's bits are loaded as that type.
    void input(const char* name, Term term, const ElementType& as = {}) {
        ports.push_back({name, as.size != 0 ? as : type_of(term), term});
    }

    void input(const char* name, const Operand& operand, const Use& use) { input(name, read(operand, use), use.as); }

    /// Makes a range of integers the input `name`, of the type `OFFSET`.
    void index_input(const char* name, const Operand& operand, AccessPattern pattern = AccessPattern::anywhere) {
        input(name, convert(read(operand, {.pattern = pattern, .in_runs = false}), offset_type()));
    }

    /// Makes a place the output `name`. Kernels give it the type `given`.
    void output(const char* name, const Address& place, const ElementType& given) {
        ports.push_back({name, given, place.index, static_cast<std::uint16_t>(place.range), 1});
    }

    /// Makes an operand the output `name`. Kernels give it the type `given`, or else the elements' own type. If the
    /// operand is contiguous, kernels also have a pointer of that name.
    void output(const char* name, const Operand& operand, const Use& use,
                const std::optional<ElementType>& given = {}) {
        check_writable(algorithm, operand);
        count_up_to(operand.count);
        const Address place = operand.lazy
                                  ? operand.lazy->locate(*this, operand, use)
                                  : Address{range(is_named(name) ? nullptr : name, operand, Access::write_only, use)};
        output(name, place, given.value_or(ranges[place.range].element));
    }

    /// Gives kernels the pointer `name` to a contiguous operand, for reading and writing.
    void pointer(const char* name, const Operand& operand, const ElementType& as) {
        range(name, operand, Access::read_write, {.as = as});
    }

    /// Makes `type` the kernels' type VALUE, and `operation` their function `cleat_operation` on that type.
    void operation(const AnyOperation& operation, const ElementType& type) {
        function({.purpose = Purpose::operation,
                  .snippet = operation.snippet,
                  .result = type,
                  .parameters = {type},
                  .builtin = operation.builtin});
        value_type = type;
        sizes.summed = type.size != 0 ? type.held_size() : sizeof(cl_ulong);
        is_commutative = operation.builtin;
    }

    void define(const char* name, std::size_t number = 1) { macros.add({name, number}); }

    /// Returns the `sizes`, completed from the ranges.
    [[nodiscard]] ElementSizes element_sizes() const {
        ElementSizes all = sizes;
        // Each element of a run has its own copy of the formula, so a long formula would take long to compile.
        if (instructions.size() > 100)
            all.streamed = (std::max)(all.streamed, sizeof(cl_uint4));
        for (const RangeArgument& one : ranges)
            if (one.in_runs)
                all.streamed = (std::max)(all.streamed, one.element.held_size());
        return all;
    }

    /// Returns the tiling for work-groups of at most this size.
    [[nodiscard]] Tiling tiling(std::size_t max_group) const {
        return tiling_for(config, max_group, family, element_sizes(), count);
    }

    /// Returns whether kernels may load and store whole runs.
    [[nodiscard]] bool is_aligned() const {
        return std::none_of(ranges.begin(), ranges.end(), [](const RangeArgument& one) {
            const bool is_scattered = one.footprint && can_write(one.access);
            return one.in_runs && one.operand.count > 1 &&
                   (is_scattered || one.operand.start() % sizeof(cl_uint4) != 0);
        });
    }

    [[nodiscard]] bool is_named(std::string_view name) const {
        return std::any_of(ranges.begin(), ranges.end(), [&](auto& one) { return one.name && one.name == name; });
    }

    Family family;
    std::size_t count;
    ElementSizes sizes;
    std::optional<ElementType> key_type, value_type; ///< The kernels' types KEY and VALUE.
    bool is_commutative = true;
    std::vector<Port> ports;
    InplaceVector<KernelMacro, 6> macros;
    std::string_view order_source; ///< Defines `cleat_less` and `cleat_equal`, if the algorithm compares keys.
};

} // namespace cleat::inline CLEAT_ABI::detail
