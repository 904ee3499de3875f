/// \file
/// Sets the arguments of one launch of an algorithm's kernel.
#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/index_report.hpp>
#include <cleat/algorithm/detail/plan.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Collects numbers of the type `INDEX` in pieces, and sets each piece as one argument.
class NumberPacker {
public:
    NumberPacker(Cursor& cursor, bool is_wide) : cursor_{cursor}, is_wide_{is_wide} {}

    void add(std::uint64_t number) {
        if (words_ == std::size(piece_.s))
            set_piece();
        if (is_wide_)
            std::memcpy(&piece_.s[words_], &number, sizeof number);
        else
            piece_.s[words_] = static_cast<cl_uint>(number);
        words_ += is_wide_ ? 2 : 1;
    }

    /// Must be called after the last number.
    void set_piece() {
        cursor_.next().set_bytes(&piece_, sizeof piece_);
        words_ = 0;
    }

private:
    Cursor& cursor_;
    bool is_wide_;
    ValuePiece piece_{};
    std::size_t words_ = 0;
};

/// The arguments need no checks: the job has checked the ranges, and every argument has its parameter's exact type.
struct StageArguments {
    const Recipe& recipe;
    const Plan& plan;
    const Step& step;
    std::span<const std::shared_ptr<BufferState>> large_values;
    const IndexReporter* reporter; ///< Null if the kernels report nothing.
    cl_uint first_check;
    const BufferState* placeholder; ///< Replaces a null buffer, on which some drivers crash even if it is never read.
    /// The number that each offset, and each of a kernel's own parameters, was last set to. Most stay the same between
    /// launches, and are then not set again.
    std::vector<std::optional<std::uint64_t>>& numbers;

    static constexpr bool has_hooks = false;
    static void check(Cursor&) {}
    static void before(Cursor&) {}
    static void after(Cursor&) {}

    void set(Cursor& cursor) const {
        for (const RangeArgument& range : recipe.ranges)
            set_range(cursor, range);
        auto large = large_values.begin();
        for (const KernelValue& value : recipe.values) {
            if (value.element.size == 0)
                continue;
            if (!value.element.declared)
                cursor.next().set_bytes(value.bytes.data(), value.bytes.size());
            else if (goes_in_buffer(value.element))
                cursor.next().set_memory((*large++)->handle.get());
            else
                set_pieces(cursor, value.bytes);
        }
        for (const ScratchArgument& one : plan.scratches)
            cursor.next().set_memory(non_null(one.buffer).handle.get());
        if (reporter)
            cursor.next().set_memory(reporter->memory());
        set_packed_numbers(cursor);
        for (const std::size_t number : step.numbers)
            set_number(cursor, number, recipe.is_wide);
    }

    void set_packed_numbers(Cursor& cursor) const {
        NumberPacker packer{cursor, recipe.is_wide};
        for (const KernelValue& value : recipe.values)
            if (value.element.size == 0)
                packer.add(value.is_reciprocal ? reciprocal_of(value.number, recipe.is_wide ? 64 : 32) : value.number);
        for (const NumberArgument& one : plan.numbers)
            packer.add(one.number);
        if (reporter) {
            packer.add(reporter->offset());
            packer.add(reporter->stamp());
            packer.add(first_check);
        }
        packer.add(plan.count);
        packer.add(plan.chunks.length);
        packer.add(recipe.is_aligned() ? 1 : 0);
        packer.set_piece();
    }

    [[nodiscard]] const BufferState& non_null(const std::shared_ptr<BufferState>& buffer) const {
        return buffer && buffer->handle ? *buffer : *placeholder;
    }

    void set_range(Cursor& cursor, const RangeArgument& range) const {
        const ArgumentSlot slot = cursor.next();
        if (BufferSetter::set_handle(slot, non_null(range.operand.buffer))) [[unlikely]] {
            const ElementType& element = range.operand.element;
            const bool holds_numbers = !range.is_moved && !range.is_packed && range.pitch % element.size == 0;
            BufferUse use = BufferUse::of(
                range.hull(), {.scalar = holds_numbers ? element.scalar : Scalar::none, .lanes = element.lanes},
                can_write(range.access), text({recipe.algorithm, ", ", role_of(range)}));
            use.offset_bytes = recipe.offset_type().size;
            BufferSetter::note(slot, std::move(use));
            numbers.at(slot.index() + 1).reset(); // CLEAT_CHECK also sets the offset argument
        }
        set_number(cursor, range.operand.offset, recipe.config.has_int64);
    }

    void set_number(Cursor& cursor, std::uint64_t value, bool is_wide) const {
        const ArgumentSlot slot = cursor.next();
        std::optional<std::uint64_t>& known = numbers.at(slot.index());
        if (known == value)
            return;
        known.reset();
        const auto narrow = static_cast<cl_uint>(value);
        if (is_wide)
            slot.set_bytes(&value, sizeof value);
        else
            slot.set_bytes(&narrow, sizeof narrow);
        known = value;
    }

    static void set_pieces(Cursor& cursor, std::string_view bytes) {
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(ValuePiece)) {
            ValuePiece piece{};
            std::memcpy(&piece, bytes.data() + at, (std::min)(sizeof piece, bytes.size() - at));
            cursor.next().set_bytes(&piece, sizeof piece);
        }
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
