/// \file
/// Everything that an algorithm's program depends on, except the device.
#pragma once

#include <cleat/algorithm/detail/plan.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A list of fixed capacity. It does not allocate, because every call of an algorithm makes several lists.
template <class T, std::size_t Capacity>
class InplaceVector {
public:
    void add(const T& item) { items_.at(size_++) = item; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::size_t size_ = 0;
};

/// How kernels access a range, which decides what the range may overlap.
enum class AccessPattern : unsigned char {
    anywhere,
    elementwise, ///< Step i touches only element i, so two such ranges may be exactly the same elements.
    after_reads, ///< The range is written only after all inputs have been read.
};

struct NamedRange {
    const char* name = nullptr;
    const Operand* operand = nullptr;
    ElementType element{}; ///< The type that kernels treat the elements as.
    Access use = Access::read_only;
    AccessPattern pattern = AccessPattern::anywhere;
    bool is_moved = false; ///< Kernels only copy elements to the range, so a NaN there is not of their making.
};

/// A value that kernels take. If `element` has size 0, the value is `number`, of the type `INDEX`.
struct NamedValue {
    const char* name = nullptr;
    ElementType element{};
    const void* bytes = nullptr;
    std::uint64_t number = 0;
};

struct KernelMacro {
    const char* name = nullptr;
    std::size_t value = 0;
};

/// What a snippet is for. The purpose decides the snippet's macro, its parameters and its name in compiler messages.
enum class Purpose : unsigned char { function, predicate, bin, statements, operation, comparison };

struct Function {
    Purpose purpose = Purpose::function;
    SnippetView snippet{""};
    ElementType result{};
    /// The parameter types. A type of size 0 is left out. An operation's or a comparison's `a` and `b` have type `x`.
    ElementType x{}, y{};
    /// Whether the library wrote the code. If it did and the code is empty, the function converts `x` to the result.
    bool builtin = false;
};

/// Describes the program and the arguments of one call. The names and sources are constants of the library. Everything
/// else that is referred to lives as long as the call.
struct AlgorithmSpec {
    const char* algorithm = nullptr;
    Family family = Family::transform;
    bool wide = false;       ///< Whether kernels use 64-bit indices.
    ElementType sum{};       ///< The type V, if any.
    std::size_t largest = 0; ///< The size of the largest element that tiles hold.
    std::size_t summed = 0;  ///< The size of V.
    InplaceVector<NamedRange, 5> ranges{};
    InplaceVector<NamedValue, 7> values{};
    InplaceVector<Function, 3> functions{};
    InplaceVector<KernelMacro, 8> macros{};
    InplaceVector<const char*, 9> sources{}; ///< The kernels' source, in order.
};

/// Calls `range(NamedRange, Binding*)` or `value(NamedValue, Binding*)` for each argument, in the order of the kernels'
/// parameters. The binding is null unless the argument belongs to a snippet.
template <class OnRange, class OnValue>
void for_each_argument(const AlgorithmSpec& spec, const OnRange& range, const OnValue& value) {
    for (const NamedRange& one : spec.ranges)
        range(one, nullptr);
    for (const NamedValue& one : spec.values)
        value(one, nullptr);
    for (const Function& function : spec.functions) {
        for (const Binding& one : SnippetAccess::bindings(function.snippet)) {
            if (one.range.buffer)
                range({"", &one.range, one.range.element, one.writes ? Access::read_write : Access::read_only}, &one);
            else
                value({"", one.range.element, one.value.data()}, &one);
        }
    }
}

/// A struct is passed to kernels in pieces of this type, because drivers disagree on how to pass struct parameters. A
/// large struct is passed in a buffer.
using ValuePiece = cl_uint8;
constexpr std::size_t pieces_of(const ElementType& element) { return divide_up(element.size, sizeof(ValuePiece)); }
constexpr bool goes_in_buffer(const ElementType& element) { return pieces_of(element) > 8; }

/// Returns the key under which the program is kept. Calls with equal keys use the same program.
inline std::string key_of(const AlgorithmSpec& spec) {
    std::string key;
    key.reserve(500);
    const auto add = [&key](const auto&... parts) {
        static_assert((std::has_unique_object_representations_v<std::remove_cvref_t<decltype(parts)>> && ...));
        std::array<char, (sizeof parts + ...)> bytes; // NOLINT(bugprone-sizeof-expression)
        char* at = bytes.data();
        ((std::memcpy(at, &parts, sizeof parts), at += sizeof parts), ...);
        key.append(bytes.data(), bytes.size());
    };
    add(spec.algorithm, spec.family, spec.wide, spec.sum);
    for (const NamedRange& range : spec.ranges)
        add('r', range.name[0], range.element);
    for (const NamedValue& value : spec.values)
        add('v', value.element);
    for (const KernelMacro& one : spec.macros)
        add('s', one.name, one.value);
    for (const char* text : spec.sources)
        add('t', text);
    for (const Function& function : spec.functions) {
        add('f', function.purpose, function.builtin, function.x, function.snippet.code.size());
        key += function.snippet.code;
        for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
            add(binding.writes ? 'w' : binding.range.buffer ? 'b' : 'n', binding.range.element, binding.name.size());
            key += binding.name;
        }
        for (const Include& include : SnippetAccess::includes(function.snippet))
            add('i', include.checksum);
    }
    return key;
}

} // namespace cleat::inline CLEAT_ABI::detail
