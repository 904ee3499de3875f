/// \file
/// Random numbers on the device.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A key, and how many of its words have been used.
struct RandomStream {
    std::uint64_t seed = 0;
    std::uint64_t position = 0;

    bool operator==(const RandomStream&) const = default;

    Event bits(Form on, const Operand& out);
    Event uniform(Form on, const Operand& out, const Number& low, const Number& high);
    Event normal(Form on, const Operand& out, const Number& mean, const Number& deviation);
    Event shuffle(Form on, const Operand& data);
};

template <class R>
concept RealRange = ScalarRange<R> && is_floating(type_of<typename R::value_type>.scalar);

} // namespace detail

/// One stream of Philox4x32-10 words, which each call continues. Results are the same on every device, `normal`'s up to
/// rounding. No call blocks, and one that throws takes no words.
///
/// It is a value, like the standard library's engines: a copy repeats the stream, and one thread at a time may use it.
class Random {
public:
    /// Below 2^32, a seed gives the words of `std::philox4x32{seed}`.
    explicit Random(std::uint64_t seed) noexcept : stream_{seed} {}

    /// Fills 32-bit integers with the next words.
    template <QueueOrAsync On, IntegerRange Out>
    requires(sizeof(typename Out::value_type) == 4) auto bits(const On& on, const Out& out) {
        return detail::result_of<On>(stream_.bits(on, detail::operand("the output", out)));
    }

    /// Fills with numbers from `low` up to but not including `high`, which for integers may be one past the type's
    /// highest. Throws if there is no such number, or the type cannot hold them all.
    template <QueueOrAsync On, ScalarRange Out, detail::ScalarData Low, detail::ScalarData High>
    requires(IntegerRange<Out> || detail::RealRange<Out>) auto uniform(const On& on, const Out& out, Low low,
                                                                       High high) {
        return detail::result_of<On>(
            stream_.uniform(on, detail::operand("the output", out), detail::Number::of(low), detail::Number::of(high)));
    }

    /// Fills with normally distributed numbers. Throws unless both values are finite, and the deviation not negative.
    template <QueueOrAsync On, detail::RealRange Out, detail::ScalarData Mean = int, detail::ScalarData Deviation = int>
    auto normal(const On& on, const Out& out, Mean mean = 0, Deviation deviation = 1) {
        return detail::result_of<On>(stream_.normal(on, detail::operand("the output", out), detail::Number::of(mean),
                                                    detail::Number::of(deviation)));
    }

    /// Puts elements of any type in a random order.
    template <QueueOrAsync On, DataRange Data>
    auto shuffle(const On& on, const Data& data) {
        return detail::result_of<On>(stream_.shuffle(on, detail::operand("the data", data)));
    }

    /// Skips so many words, at no cost.
    void discard(std::uint64_t words) noexcept { stream_.position += words; }

    /// How many words it has taken or skipped. With the seed, that is all its state.
    [[nodiscard]] std::uint64_t position() const noexcept { return stream_.position; }

    /// Whether both will give the same words.
    bool operator==(const Random&) const = default;

private:
    detail::RandomStream stream_;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/random.ipp>
#endif
