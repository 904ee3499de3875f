/// \file
/// A stable radix sort.
#pragma once

#include <cleat/algorithm/kernels/sort.hpp>
#include <cleat/algorithm/kernels/sort_gpu.hpp>
#include <cleat/algorithm/programs.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {

/// Which way to sort. Equal keys keep their order in both.
enum class SortOrder { ascending, descending };

/// A `Buffer` or a `Slice` of scalars.
template <class R>
concept KeyRange = NumericRange<R> &&(type_of<typename R::value_type>.lanes == 1);

namespace detail {

constexpr TypeInfo unsigned_type(std::size_t size) {
    constexpr TypeInfo types[] = {type_of<cl_uchar>, type_of<cl_ushort>, type_of<cl_uint>, type_of<cl_ulong>};
    return types[std::countr_zero(size)];
}

/// The bits of +infinity; 0 for an integer.
constexpr std::uint64_t infinity_bits(Scalar scalar) {
    switch (scalar) {
    case Scalar::f16: return 0x7C00;
    case Scalar::f32: return 0x7F80'0000;
    case Scalar::f64: return 0x7FF0'0000'0000'0000;
    default: return 0;
    }
}

/// The bits to invert so that keys ascend as unsigned numbers. As an argument, it lets one program serve both signs
/// and both orders.
constexpr std::uint64_t bits_to_flip(const TypeInfo& key, SortOrder order) {
    const bool has_sign =
        key.scalar == Scalar::i8 || key.scalar == Scalar::i16 || key.scalar == Scalar::i32 || key.scalar == Scalar::i64;
    const std::uint64_t sign = has_sign ? std::uint64_t{1} << (8 * key.size - 1) : 0;
    return order == SortOrder::descending ? ~sign : sign;
}

/// Values move as words of `word` bytes; 0 where there are none.
inline Recipe sort_recipe(const TypeInfo& key, std::size_t value_size, std::size_t word, bool wide) {
    return {.family = word != 0 ? Family::sort_by_key : Family::sort,
            .x = unsigned_type(key.size),
            .y = word != 0 ? unsigned_type(word) : TypeInfo{},
            .result = unsigned_type(wide ? 8 : 4),
            .operation = {plus, false},
            .definitions = text({"#define INFINITY_BITS ", infinity_bits(key.scalar), "UL\n#define WORDS ",
                                 word != 0 ? value_size / word : 0, "\n"}),
            .kernels = {sort_source, sort_gpu_source}};
}

/// Without values, `values` is `keys` again and `word` is 0.
inline Event run_sort(Form on, const Operand& keys, const Operand& values, std::size_t word, SortOrder order) {
    const Call call{word != 0 ? "sort_by_key" : "sort", on.queue};
    call.check(keys, Access::read_write);
    call.check(values, Access::read_write);
    call.check_same_count(keys, values);
    if (word != 0)
        call.check_apart(keys, values);
    const Recipe recipe =
        sort_recipe(keys.type, values.type.size, word, keys.count > tuning_of(call.queue).narrow_count);
    const AlgorithmProgram& program = *program_for(call, recipe);
    const Shape& shape = program.shape;
    const Chunks chunks = chunks_for(shape, keys.count);
    const std::uint64_t flip = bits_to_flip(keys.type, order);

    Scratch scratch{call.queue};
    const Bytes& table = scratch.get(ScratchUse::sums, shape.digits() * (chunks.count + 1) * recipe.result.size);
    const Operand spare_keys{.bytes = scratch.get(ScratchUse::keys, keys.size_bytes())};
    const Operand spare_values{.bytes = word != 0 ? scratch.get(ScratchUse::values, values.size_bytes()) : table};
    return scratch.run(on, [&](const Queue& queue) {
        if (keys.count < 2)
            return;
        std::array from{&keys, &values};
        std::array to{&spare_keys, &spare_values};
        for (std::size_t shift = 0; shift < 8 * keys.type.size; shift += shape.digit_bits) {
            program.launch(queue, "count_digits", chunks.count, from[0]->bytes, from[0]->offset, keys.count,
                           chunks.length, shift, flip, table);
            program.launch(queue, "scan_counts", shape.digits(), table, chunks.count);
            program.launch(queue, "scatter", chunks.count, from[0]->bytes, from[0]->offset, from[1]->bytes,
                           from[1]->offset, keys.count, chunks.length, shift, flip, table, to[0]->bytes, to[0]->offset,
                           to[1]->bytes, to[1]->offset);
            std::swap(from, to);
        }
        for (std::size_t part = 0; from[0] != &keys && part < (word != 0 ? 2U : 1U); ++part) {
            const std::size_t bytes = to[part]->size_bytes();
            from[part]->bytes.slice(0, bytes).copy_to(queue, to[part]->bytes.slice(to[part]->offset, bytes));
        }
    });
}

} // namespace detail

/// Sorts in place. Does not block. Floating-point keys ascend from -infinity to +infinity and then the NaNs; the two
/// zeros are equal, and so are all NaNs. No key's bits change. Throws if there is no room for a second copy.
template <QueueOrAsync On, KeyRange Keys>
auto sort(const On& on, const Keys& keys, SortOrder order = SortOrder::ascending) {
    const detail::Operand erased = detail::operand("the keys", keys);
    return detail::result_of<On>(detail::run_sort(on, erased, erased, 0, order));
}

/// Like `sort`, and each value, of any type, moves with its key. Throws if the sizes differ or the two overlap.
template <QueueOrAsync On, KeyRange Keys, DeviceRange Values>
auto sort_by_key(const On& on, const Keys& keys, const Values& values, SortOrder order = SortOrder::ascending) {
    constexpr std::size_t word = (std::min)(alignof(typename Values::value_type), sizeof(cl_ulong));
    return detail::result_of<On>(
        detail::run_sort(on, detail::operand("the keys", keys), detail::operand("the values", values), word, order));
}

} // namespace cleat::inline CLEAT_ABI
