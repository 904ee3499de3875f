/// \file
/// The ranges, values and snippets that an algorithm's kernels take.
#pragma once

#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// How kernels access a range, which decides what the range may overlap.
enum class AccessPattern : unsigned char {
    anywhere,
    elementwise, ///< Step i touches only element i, so two such ranges may be exactly the same elements.
    after_reads, ///< The range is written only after all inputs have been read.
};

/// How a kernel uses one of its inputs or outputs.
struct Use {
    AccessPattern pattern = AccessPattern::anywhere;
    /// If this is given, kernels only move or compare the elements, as this type of the same size. `CLEAT_CHECK` then
    /// does not look for NaNs in an output.
    ElementType as{};
    bool in_runs = true; ///< Whether kernels access neighbouring elements together, which needs alignment.
};

enum class Overlap { none, same_positions, other };

struct RangeArgument;

/// Where the elements of a window lie, if they are not contiguous. Expressions implement this interface.
class Footprint {
public:
    virtual ~Footprint() = default;

    /// Compares two ranges whose hulls overlap. This is the footprint of at least one of them.
    [[nodiscard]] virtual Overlap compare(const RangeArgument& a, const RangeArgument& b) const = 0;
};

/// Memory that kernels reach through one pointer.
struct RangeArgument {
    /// Describes a contiguous range.
    RangeArgument(const char* called, const Operand& range, Access accessed, const Use& use)
        : name{called}, operand{range}, bytes{range.size_bytes()}, pitch{range.element.size},
          element{use.as.size != 0 ? use.as : range.element}, access{accessed}, pattern{use.pattern},
          is_moved{use.as.size != 0}, in_runs{use.in_runs}, origin{&range} {}

    const char* name;    ///< The name among the kernels' arguments. If it is null, the range is numbered.
    Operand operand;     ///< `offset` is where the first of the bytes starts.
    std::size_t bytes;   ///< The size of the hull: all the bytes from the first element to the last.
    std::size_t pitch;   ///< The bytes by which an index of 1 advances the pointer.
    ElementType element; ///< The type that kernels treat the elements as.
    Access access;
    AccessPattern pattern;
    bool is_moved;
    bool in_runs;
    bool is_packed = false;           ///< The elements may not be aligned.
    const void* origin;               ///< Identifies the caller's argument. Ranges of one origin may overlap.
    const Binding* binding = nullptr; ///< Set if the range belongs to a snippet.
    std::shared_ptr<const Footprint> footprint{};

    [[nodiscard]] Region hull() const { return {operand.buffer, operand.offset, bytes, operand.element.size}; }
};

/// A value that kernels take. If `element` has size 0, the value is `number`, of the type `INDEX`.
struct KernelValue {
    const char* name = nullptr; ///< The name among the kernels' arguments. If it is null, the value is numbered.
    ElementType element{};
    std::string bytes{};
    std::uint64_t number = 0;
    bool is_reciprocal = false; ///< Kernels get the `reciprocal_of` the number.
};

/// Returns the factor with which `cleat_quotient` divides by `divisor`, for dividends below 2^(bits - 1). It is
/// 2^(bits - 1 + ceil(log2(divisor))) / divisor, rounded down, plus 1.
constexpr std::uint64_t reciprocal_of(std::uint64_t divisor, int bits) {
    if (divisor == 0)
        return 0;
    std::uint64_t quotient = 1, remainder = std::bit_ceil(divisor) - divisor;
    for (int bit = 1; bit < bits; ++bit) {
        const bool fits = 2 * remainder >= divisor;
        quotient = 2 * quotient + (fits ? 1 : 0);
        remainder = 2 * remainder - (fits ? divisor : 0);
    }
    return quotient + 1;
}

/// A struct is passed to kernels in pieces of this type, because drivers disagree on how to pass struct parameters. A
/// large struct is passed in a buffer. The numbers of the type `INDEX` share pieces, because each parameter makes a
/// launch slower.
using ValuePiece = cl_uint8;
constexpr std::size_t pieces_of(const ElementType& element) { return (element.size - 1) / sizeof(ValuePiece) + 1; }
constexpr bool goes_in_buffer(const ElementType& element) { return element.declared && pieces_of(element) > 8; }

/// What a snippet is for. The purpose decides the snippet's parameters, and its name in compiler messages.
enum class Purpose : unsigned char { function, predicate, bin, statements, operation, comparison };

struct Function {
    Purpose purpose = Purpose::function;
    SnippetView snippet{""};
    ElementType result{};
    /// The types of `x`, `y` and `z`. A type of size 0 is left out. `a` and `b` have the first type.
    std::array<ElementType, 3> parameters{};
    bool builtin = false;   ///< Whether the library wrote the code.
    bool is_summed = false; ///< Whether a value that the result's type would truncate is refused.
    /// Where the snippet's bindings start among the ranges and among the values.
    std::size_t first_range = 0, first_value = 0;
};

/// What makes a range of indices or offsets valid.
struct IndexCheck {
    const char* role = "";
    std::size_t places = 0; ///< The number of indices.
    std::size_t size = 0;   ///< The number of elements that the indices refer to.
    bool is_signed = false;
    bool are_offsets = false; ///< An offset may equal `size`, and must not be less than the offset before it.
};

} // namespace cleat::inline CLEAT_ABI::detail
