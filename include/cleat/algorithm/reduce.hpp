/// \file
/// Combines all elements into one value.
#pragma once

#include <cleat/algorithm/kernels/reduce.hpp>
#include <cleat/algorithm/programs.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct Reduction {
    const char* name;
    Operand x;
    std::optional<Operand> y;
    std::optional<std::string_view> function;
    Operation operation;
    ElementBits initial;

    [[nodiscard]] Event to_host(Form on, const HostResult& out) const;
    [[nodiscard]] Event to_device(Form on, const Operand& out) const;

    template <class T, QueueOrAsync On>
    [[nodiscard]] auto value(const On& on) const {
        return value_of<T, On>([&](const HostResult& out) { return to_host(on, out); });
    }

    template <QueueOrAsync On>
    [[nodiscard]] auto into(const On& on, const Operand& out) const {
        return result_of<On>(to_device(on, out));
    }
};

/// Checks and builds, and returns the commands that write the result to `out`.
inline auto reduce_commands(const Reduction& job, const Queue& on, Scratch& scratch, const Operand& out) {
    const Call call{job.name, on};
    const Operand& second = job.y ? *job.y : job.x;
    call.check(job.x, Access::read_only);
    call.check(second, Access::read_only);
    call.check_same_count(job.x, second);
    call.check(out, Access::write_only);
    if (out.count != 1)
        fail(CL_INVALID_VALUE, {job.name, ": the output must be one element and has ", out.count, "; use slice()"});
    const AlgorithmProgram& program = *program_for(call, {.family = Family::reduce,
                                                          .x = job.x.type,
                                                          .y = job.y ? job.y->type : TypeInfo{},
                                                          .result = out.type,
                                                          .function = job.function,
                                                          .operation = {job.operation, is_real(out.type)},
                                                          .kernels = {sum_chunks_source, reduce_source}});
    const Chunks chunks = chunks_for(program.shape, job.x.count);
    const Bytes& sums = scratch.get(ScratchUse::sums, chunks.count * sizeof(ElementBits));
    return [&job, &program, &second, &sums, chunks, out](const Queue& queue) {
        program.launch(queue, "sum_chunks", chunks.count, job.x.bytes, job.x.offset, second.bytes, second.offset,
                       job.x.count, chunks.length, sums);
        program.launch(queue, "finish_reduce", 1, sums, chunks.count, job.initial, out.bytes, out.offset);
    };
}

inline Event Reduction::to_host(Form on, const HostResult& out) const {
    Scratch scratch{on.queue};
    return scratch.run_and_read(on, out, reduce_commands(*this, on.queue, scratch, scratch.result(out.type)));
}

inline Event Reduction::to_device(Form on, const Operand& out) const {
    Scratch scratch{on.queue};
    return scratch.run(on, reduce_commands(*this, on.queue, scratch, out));
}

constexpr bool is_wider(const TypeInfo& a, const TypeInfo& b) {
    return is_real(a) != is_real(b) ? is_real(a) : a.size > b.size;
}

/// So that a plain 0 does not truncate a sum of floats, and a 64-bit one widens a sum of bytes.
template <class T, class Initial>
using Wider = std::conditional_t<is_wider(type_of<Initial>, type_of<T>), Initial, T>;

} // namespace detail

/// `initial` and all the elements, combined in order. Blocks, or with `queue.async(...)` returns a `Future`.
/// It computes in, and returns, the wider of the elements' and `initial`'s types, where floating point is wider than
/// any integer. Throws a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, Numeric Initial = typename In::value_type>
[[nodiscard]] auto reduce(const On& on, const In& in, const Initial& initial = {}, const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, Initial>();
    using T = detail::Wider<typename In::value_type, Initial>;
    const detail::ElementBits bits = detail::element_bits(static_cast<T>(initial));
    return detail::Reduction{"reduce", detail::operand("the input", in), {}, {}, operation, bits}.value<T>(on);
}

/// Like `reduce`, computed in the type of `out` and left there. Does not block. Throws unless `out` is one element.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto reduce_into(const On& on, const In& in, const Out& out, const typename Out::value_type& initial = {},
                 const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, typename Out::value_type>();
    const detail::ElementBits bits = detail::element_bits(initial);
    return detail::Reduction{"reduce_into", detail::operand("the input", in), {}, {}, operation, bits}.into(
        on, detail::operand("the output", out));
}

/// Like `reduce`, over a snippet of OpenCL C in `x`, which is `in[i]`, and `i`. The result has the type of `initial`.
template <QueueOrAsync On, NumericRange In, Numeric T>
[[nodiscard]] auto transform_reduce(const On& on, const In& in, const T& initial, const Operation& operation,
                                    std::string_view function) {
    const detail::Operand x = detail::operand("the input", in);
    return detail::Reduction{"transform_reduce", x, {}, function, operation, detail::element_bits(initial)}.value<T>(
        on);
}

/// The same over two inputs, whose elements are `x` and `y`. Throws unless their sizes agree.
template <QueueOrAsync On, NumericRange X, NumericRange Y, Numeric T>
[[nodiscard]] auto transform_reduce(const On& on, const X& x, const Y& y, const T& initial, const Operation& operation,
                                    std::string_view function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const detail::ElementBits bits = detail::element_bits(initial);
    return detail::Reduction{"transform_reduce", first, second, function, operation, bits}.value<T>(on);
}

/// Like `transform_reduce`, computed in the type of `out` and left there. Does not block.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto transform_reduce_into(const On& on, const In& in, const Out& out, const typename Out::value_type& initial,
                           const Operation& operation, std::string_view function) {
    const detail::Operand x = detail::operand("the input", in);
    return detail::Reduction{"transform_reduce_into", x, {}, function, operation, detail::element_bits(initial)}.into(
        on, detail::operand("the output", out));
}

/// The same over two inputs, whose elements are `x` and `y`.
template <QueueOrAsync On, NumericRange X, NumericRange Y, NumericRange Out>
auto transform_reduce_into(const On& on, const X& x, const Y& y, const Out& out,
                           const typename Out::value_type& initial, const Operation& operation,
                           std::string_view function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const detail::ElementBits bits = detail::element_bits(initial);
    return detail::Reduction{"transform_reduce_into", first, second, function, operation, bits}.into(
        on, detail::operand("the output", out));
}

} // namespace cleat::inline CLEAT_ABI
