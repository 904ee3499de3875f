/// \file
/// What kernels compute from the elements that they load: a list of instructions, with the arguments that those use.
#pragma once

#include <cleat/algorithm/detail/arguments.hpp>
#include <cleat/algorithm/detail/config.hpp>
#include <cleat/core/detail/contains.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The value of an instruction, named by the instruction's place in its formula.
using Term = std::uint16_t;

/// The position `i` of the element that is being loaded or stored.
inline constexpr Term position_term = 0;

/// The type of a term that has the kernels' type `INDEX`.
inline constexpr ElementType index_type{};

inline constexpr std::size_t most_instructions = 4096;

/// The bytes of an instruction are a part of the program's key, so the struct has no padding.
struct Instruction {
    enum class Kind : std::uint16_t {
        position,
        value,      ///< The value argument `subject`.
        element,    ///< An element of the range `subject`: at the operand, or else at the position `i`.
        code,       ///< OpenCL C in which `$0` stands for the first operand, or else the name of a function to call.
        conversion, ///< The operand, converted to the type.
        member,     ///< The member at byte `subject` of the operand, which is a struct.
        choice,     ///< The second operand if the first is true, and else the third. Only that one is evaluated.
        call,       ///< The value of the snippet `subject`. The last operand is its `i`.
        report,     ///< Reports that the check `subject` has failed, for a place and an index. The value is 0.
    };

    ElementType type{};
    const char* code = nullptr; ///< A constant, because its address identifies the program.
    std::uint32_t subject = 0;
    Kind kind = Kind::position;
    std::uint16_t arity = 0;
    std::array<Term, 4> operands{};
};

/// Where an element is stored: in a range, at the index that a term gives.
struct Address {
    std::size_t range = 0;
    Term index = position_term;
};

class Formula;

/// A range whose elements are not contiguous in memory, or are not stored at all. Expressions implement this interface.
class LazyRange {
public:
    virtual ~LazyRange() = default;

    /// Adds the instructions that give the element at the position `i`.
    [[nodiscard]] virtual Term read(Formula& formula, const Operand& self, const Use& use) const = 0;
    [[nodiscard]] virtual bool is_window() const { return false; }
    /// Adds the instructions that find the element at the position `i`. Only a window implements this function.
    [[nodiscard]] virtual Address locate(Formula&, const Operand&, const Use&) const { return {}; }
};

[[noreturn]] CLEAT_COLD inline void fail_computed_output(const char* algorithm, const char* role) {
    fail(CL_INVALID_OPERATION,
         {algorithm, ": cannot write ", role, ": it is an expression that is computed, and only a window ",
          "can be written: lazy(range), or a slice, transpose, reshape or field of a window; ",
          "to write at indices, call scatter"});
}

inline void check_writable(const char* algorithm, const Operand& operand) {
    if (operand.lazy && !operand.lazy->is_window())
        fail_computed_output(algorithm, operand.role);
}

class Formula {
public:
    Formula(const char* name, const AlgorithmConfig& limits) : algorithm{name}, config{limits} {
        // Most formulas then never allocate again.
        instructions.reserve(20);
        ranges.reserve(6);
        values.reserve(8);
        instructions.emplace_back();
    }

    /// Returns the widest unsigned integer type that all devices of the context have.
    [[nodiscard]] ElementType offset_type() const { return unsigned_element(config.has_int64 ? 8 : 4); }
    [[nodiscard]] const ElementType& type_of(Term term) const { return instructions[term].type; }

    /// Makes the kernels' `INDEX` wide enough for `count`.
    void count_up_to(std::size_t count) { is_wide |= count > config.max_32_bit_count; }

    [[noreturn]] CLEAT_COLD void fail_too_long() const {
        fail(CL_INVALID_VALUE, {algorithm, ": the expression has more than ", most_instructions,
                                " operations; assign a part of it to a buffer first"});
    }

    Term add(const Instruction& instruction, std::span<const Term> operands) {
        if (instructions.size() == most_instructions)
            fail_too_long();
        Instruction& added = instructions.emplace_back(instruction);
        for (const Term operand : operands)
            added.operands.at(added.arity++) = operand;
        return static_cast<Term>(instructions.size() - 1);
    }

    Term add(Instruction::Kind kind, const ElementType& type, std::size_t subject,
             std::initializer_list<Term> operands = {}) {
        return add({.type = type, .subject = static_cast<std::uint32_t>(subject), .kind = kind}, operands);
    }

    Term code(const ElementType& type, const char* code, std::initializer_list<Term> operands) {
        return add({.type = type, .code = code, .kind = Instruction::Kind::code}, operands);
    }

    /// Adds a value argument, and returns its term. Null `bytes` give all zeros.
    Term value(const ElementType& type, const void* bytes, const char* name = nullptr) {
        values.push_back(
            {name, type, bytes ? std::string{static_cast<const char*>(bytes), type.size} : std::string(type.size, 0)});
        return add(Instruction::Kind::value, type, values.size() - 1);
    }

    /// Adds a value argument of the type `INDEX`, and returns its term.
    Term number(std::uint64_t number, const char* name = nullptr) {
        values.push_back({.name = name, .number = number});
        return add(Instruction::Kind::value, index_type, values.size() - 1);
    }

    /// Returns the quotient and the remainder of a division by a number that the host knows.
    std::pair<Term, Term> divide(Term dividend, std::size_t by) {
        const Term divisor = number(by), reciprocal = number(by);
        values.back().is_reciprocal = true;
        const Term quotient = code(index_type, "cleat_quotient", {dividend, divisor, reciprocal});
        return {quotient, code(index_type, "$0 - $1 * $2", {dividend, quotient, divisor})};
    }

    Term convert(Term term, const ElementType& type) {
        return type_of(term) == type ? term : add(Instruction::Kind::conversion, type, 0, {term});
    }

    Term choice(Term condition, Term if_true, Term if_false) {
        return add(Instruction::Kind::choice, type_of(if_true), 0, {condition, if_true, if_false});
    }

    /// Adds a contiguous range, and returns its number.
    std::size_t range(const char* name, const Operand& operand, Access access, const Use& use) {
        count_up_to(operand.count);
        ranges.emplace_back(name, operand, access, use);
        return ranges.size() - 1;
    }

    /// Returns the operand's element at the position `i`. Only a stored element already has the type `use.as`.
    Term read(const Operand& operand, const Use& use = {}) {
        count_up_to(operand.count);
        if (operand.lazy)
            return operand.lazy->read(*this, operand, use);
        const std::size_t number = range(nullptr, operand, Access::read_only, use);
        return add(Instruction::Kind::element, ranges[number].element, number);
    }

    /// Adds a snippet with its bindings, and returns its number.
    std::size_t function(Function function) {
        function.first_range = ranges.size();
        function.first_value = values.size();
        for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
            if (binding.writes && function.purpose != Purpose::statements)
                fail(CL_INVALID_OPERATION, {algorithm, ": the snippet is writing \"", binding.name,
                                            "\", which only for_each allows, as other snippets may run twice"});
            if (binding.range.buffer)
                ranges[range(nullptr, binding.range, binding.writes ? Access::read_write : Access::read_only,
                             {.in_runs = false})]
                    .binding = &binding;
            else
                values.push_back({nullptr, binding.range.element, binding.value});
        }
        functions.push_back(function);
        return functions.size() - 1;
    }

    /// Returns a snippet's value. The operands are its `x`, `y` and `z`, as far as it has them, and then its `i`.
    Term call(Function called, std::span<const Term> operands) {
        for (std::size_t k = 0; k + 1 < operands.size(); ++k)
            called.parameters[k] = type_of(operands[k]);
        return add({.type = called.result,
                    .subject = static_cast<std::uint32_t>(function(called)),
                    .kind = Instruction::Kind::call},
                   operands);
    }

    /// Adds a check of indices, and returns its number for `cleat_report`.
    std::size_t check(const IndexCheck& rule) {
        checks.push_back(rule);
        return checks.size() - 1;
    }

    /// Adds a source whose functions instructions call. It must be a constant, because its address identifies the
    /// program.
    void require(std::string_view source) {
        if (!contains(libraries, source.data()))
            libraries.push_back(source.data());
    }

    const char* algorithm;
    const AlgorithmConfig& config;
    bool is_wide = false; ///< Whether kernels use 64-bit indices.
    std::vector<Instruction> instructions;
    std::vector<RangeArgument> ranges;
    std::vector<KernelValue> values;
    std::vector<Function> functions;
    std::vector<IndexCheck> checks;
    std::vector<const char*> libraries;
};

} // namespace cleat::inline CLEAT_ABI::detail
