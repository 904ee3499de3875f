/// \file
/// Random numbers on the device.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// The state of a `Random`: the Philox key, and the number of 32-bit words used so far.
struct RandomStream {
    std::uint64_t seed = 0;
    std::uint64_t position = 0;

    bool operator==(const RandomStream&) const = default;

    Event bits(AnyQueue on, const Operand& out);
    Event uniform(AnyQueue on, const Operand& out, const Number& low, const Number& high);
    Event normal(AnyQueue on, const Operand& out, const Number& mean, const Number& deviation);
    Event shuffle(AnyQueue on, const Operand& data);
};

} // namespace detail

/// Generates random numbers on the device from one stream of Philox4x32-10 words, which each call continues. The
/// results are the same on every device, except that those of `normal` may round differently. No call blocks. A call
/// that throws does not advance the stream.
///
/// A `Random` is a value, like the standard library's engines: a copy repeats the stream, and only one thread at a time
/// may use an object.
///
/// \snippet algorithm.cpp Random
class Random {
public:
    /// Starts the stream of `seed`. A seed below 2^32 gives the same words as `std::philox4x32{seed}`.
    explicit Random(std::uint64_t seed) noexcept : stream_{seed} {}

    /// Fills a range of 32-bit integers with the next words of the random stream. Returns nothing, or with
    /// `queue.async(...)` an `Event`.
    template <QueueOrAsync On, IntegerRange Out>
    requires(sizeof(typename Out::value_type) == 4) auto bits(const On& on, const Out& out) {
        return detail::result_of<On>(stream_.bits(on, detail::output(out)));
    }

    /// Fills `out` with uniformly distributed numbers from `low` up to but not including `high`. For integers, `high`
    /// may be one more than the element type's highest value. A floating-point number is rounded down, so it is as
    /// likely as the gap to the next number is wide.
    /// Throws if the interval is empty, or if the element type cannot hold all of it.
    /// Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, ScalarRange Out, ScalarData Low, ScalarData High>
    requires(IntegerRange<Out> || RealRange<Out>) auto uniform(const On& on, const Out& out, Low low, High high) {
        return detail::result_of<On>(
            stream_.uniform(on, detail::output(out), detail::Number::of(low), detail::Number::of(high)));
    }

    /// Fills `out` with normally distributed numbers.
    /// Throws if `mean` or `deviation` is not finite, or if `deviation` is negative.
    /// Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, RealRange Out, ScalarData Mean = int, ScalarData Deviation = int>
    auto normal(const On& on, const Out& out, Mean mean = 0, Deviation deviation = 1) {
        return detail::result_of<On>(
            stream_.normal(on, detail::output(out), detail::Number::of(mean), detail::Number::of(deviation)));
    }

    /// Returns an expression of the `count` numbers with which `uniform` would fill a range of `T`, and advances the
    /// stream as that call would. Needs `<cleat/expression.hpp>`. Throws as that call does.
    template <ScalarData T, ScalarData Low, ScalarData High>
    requires(IntegerRange<Buffer<T>> || RealRange<Buffer<T>>)
        [[nodiscard]] Expression<T> uniform(Size count, Low low, High high) {
        return Expression<T>::uniform(stream_, count, detail::Number::of(low), detail::Number::of(high));
    }

    /// Returns an expression of the `count` numbers with which `normal` would fill a range of `T`, and advances the
    /// stream as that call would. Needs `<cleat/expression.hpp>`. Throws as that call does.
    template <ScalarData T, ScalarData Mean = int, ScalarData Deviation = int>
    requires RealRange<Buffer<T>>
    [[nodiscard]] Expression<T> normal(Size count, Mean mean = 0, Deviation deviation = 1) {
        return Expression<T>::normal(stream_, count, detail::Number::of(mean), detail::Number::of(deviation));
    }

    /// Puts elements of any type in a random order, in place.
    /// Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, DataRange Data>
    auto shuffle(const On& on, const Data& data) {
        return detail::result_of<On>(stream_.shuffle(on, detail::operand("the data", data)));
    }

    /// Advances the stream by `words` words, in constant time.
    void discard(std::uint64_t words) noexcept { stream_.position += words; }

    /// Returns the number of words used or discarded so far. The position and the seed are the whole state.
    [[nodiscard]] std::uint64_t position() const noexcept { return stream_.position; }

    /// Returns whether both generators will produce the same words.
    bool operator==(const Random&) const = default;

    /// \cond
    CLEAT_MISUSE_HINT("write bits(queue, buffer) for 32-bit integers; for vectors such as uint4, pass their lanes: "
                      "buffer.as<cl_uint>()",
                      class = void)
    void bits(...) = delete;
    CLEAT_MISUSE_HINT("write uniform(queue, buffer, low, high) for scalars; for vectors such as float4, pass their "
                      "lanes: buffer.as<float>()",
                      class = void)
    void uniform(...) = delete;
    CLEAT_MISUSE_HINT("write normal(queue, buffer, mean, deviation) for half, float or double; for vectors such as "
                      "float4, pass their lanes: buffer.as<float>()",
                      class = void)
    void normal(...) = delete;
    /// \endcond

private:
    detail::RandomStream stream_;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/random.ipp>
#endif
