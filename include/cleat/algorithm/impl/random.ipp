#pragma once

#include <cleat/algorithm/detail/kernels/random.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/random.hpp>

#include <cmath>
#include <limits>

namespace cleat::inline CLEAT_ABI::detail {

inline uint4 stream_argument(const RandomStream& stream) {
    const auto word = [](std::uint64_t value, int shift) { return static_cast<cl_uint>(value >> shift); };
    return {word(stream.seed, 0), word(stream.seed, 32), word(stream.position, 2), word(stream.position, 34)};
}

/// One call that fills a range with random numbers, using `words` words of the stream for each element.
class RandomFill {
public:
    RandomFill(const char* name, RandomStream& stream, AnyQueue on, const Operand& out, std::size_t words)
        : stream_{stream}, argument_{stream_argument(stream)}, words_{words}, job_{name, on, Family::each,
                                                                                   divide_up(out.count, 4 / words)} {
        const ElementType stored = out.element.is_real() ? out.element : unsigned_element(out.element.size);
        type_ = stored.size == 8 ? stored : stored.is_real() ? element_of<float> : element_of<cl_uint>;
        job_.range("out", out, Access::write_only, AccessPattern::anywhere, stored);
        job_.set_sum_type(type_);
        job_.value("stream", element_of<uint4>, &argument_);
        job_.number("skipped", stream.position % 4);
        job_.number("size", out.count);
        job_.define("EACH", 4 / words);
        job_.define("PACK_BYTES", 4 / words * stored.size);
        job_.define("WIDE", stored.size == 8);
        job_.define("REAL", stored.is_real());
    }

    /// Passes a number to the kernel, in the type that the kernel computes in. An integer is truncated to that type.
    void add_number(const char* name, const Number& number) {
        ScalarBytes& bytes = values_[given_++];
        const std::uint64_t cut = type_.size == 8 ? number.integer : static_cast<cl_uint>(number.integer);
        convert_or_fail(type_.is_real() ? number : Number::of(cut), type_.scalar, bytes, "draw random numbers", false);
        job_.value(name, type_, bytes);
    }

    Event run(std::size_t elements, bool normal) {
        job_.define("NORMAL", normal);
        job_.add_sources({philox_source, draw_source});
        Event done = run_each(job_);
        stream_.position += std::uint64_t{elements} * words_;
        return done;
    }

private:
    RandomStream& stream_;
    uint4 argument_;
    std::size_t words_;
    ElementType type_;
    ScalarBytes values_[4]{};
    std::size_t given_ = 0;
    Job job_;
};

/// Returns `number` rounded to the element's floating-point type. Throws unless the result is finite.
inline double finite_as(const char* name, const Number& number, const ElementType& element) {
    const double value = element.size == 8 ? number.real
                         : element.size == 4
                             ? (std::abs(number.real) < 0x1.ffffffp127 ? static_cast<float>(number.real) : HUGE_VAL)
                             : static_cast<float>(half{number.real});
    if (!std::isfinite(value))
        fail(CL_INVALID_VALUE, {name, ": ", number.piece(), " is no finite ", plain_name(element)});
    return value;
}

/// Returns the lowest number of the element's type above `value`, which must itself be a number of that type.
inline double next_above(double value, const ElementType& element) {
    if (element.size != 2)
        return element.size == 8 ? std::nextafter(value, HUGE_VAL)
                                 : std::nextafter(static_cast<float>(value), HUGE_VALF);
    const int bits = half{value}.bits();
    return half::from_bits(static_cast<std::uint16_t>(value < 0 ? bits - 1 : (bits & 0x7FFF) + 1));
}

/// The multiples of 2^exponent in an interval: `count` of them, starting at `first` times that power.
struct Multiples {
    double first = 0, count = 0;
    int exponent = 0;
};

/// Returns the closest multiples from `from` up to `to` that the type `Real` can count exactly.
template <class Real>
Multiples multiples_within(double from, double to) {
    using Limits = std::numeric_limits<Real>;
    const int magnitude = std::clamp(std::ilogb(to - from), Limits::min_exponent, Limits::max_exponent);
    for (int exponent = magnitude - Limits::digits;; ++exponent) {
        const auto rounded_up = [&](double bound) { // the quotient may underflow to 0
            return (std::max)(std::ceil(std::ldexp(bound, -exponent)),
                              bound > 0 ? 1.0 : std::numeric_limits<double>::lowest());
        };
        if (const double count = rounded_up(to) - rounded_up(from); count <= std::ldexp(1.0, Limits::digits))
            return {rounded_up(from), count, exponent};
    }
}

/// Returns `number` as an exact integer. Throws if it is not a whole number.
inline Number whole_number(const Number& number) {
    ScalarBytes bytes;
    const bool negative = number.real < 0;
    convert_or_fail(number, negative ? Scalar::i64 : Scalar::u64, bytes, "draw random integers", true);
    return negative ? Number::of(std::bit_cast<std::int64_t>(bytes)) : Number::of(std::bit_cast<std::uint64_t>(bytes));
}

CLEAT_INLINE Event RandomStream::bits(AnyQueue on, const Operand& out) {
    return RandomFill{"Random::bits", *this, on, out, 1}.run(out.count, false);
}

CLEAT_INLINE Event RandomStream::uniform(AnyQueue on, const Operand& out, const Number& low, const Number& high) {
    constexpr const char* name = "Random::uniform";
    const ElementType& element = out.element;
    const auto check_some = [&](bool some) {
        if (!some)
            fail(CL_INVALID_VALUE,
                 {name, ": there is no ", plain_name(element), " from ", low.piece(), " up to ", high.piece()});
    };
    RandomFill fill{name, *this, on, out, (element.size == 8 ? 2U : 1U) * (element.is_real() ? 1U : 2U)};
    if (element.is_real()) {
        const double nearest = finite_as(name, low, element), to = finite_as(name, high, element);
        const double from = nearest < low.real ? next_above(nearest, element) : nearest;
        check_some(from < to);
        const auto [first, count, exponent] =
            element.size == 8 ? multiples_within<double>(from, to) : multiples_within<float>(from, to);
        fill.add_number("low", Number::of(first));
        fill.add_number("span", Number::of(count));
        // A single factor might be subnormal, which some devices take for 0.
        fill.add_number("scale", Number::of(std::ldexp(1.0, exponent / 2)));
        fill.add_number("second_scale", Number::of(std::ldexp(1.0, exponent - exponent / 2)));
        return fill.run(out.count, false);
    }
    const Number from = whole_number(low), to = whole_number(high);
    check_some(from.negative != to.negative ? from.negative : from.integer < to.integer);
    const Number last = to.negative || to.integer == 0 ? Number::of(static_cast<std::int64_t>(to.integer) - 1)
                                                       : Number::of(to.integer - 1);
    ScalarBytes bytes;
    for (const Number& bound : {from, last})
        convert_or_fail(bound, element.scalar, bytes, "draw random integers", false);
    fill.add_number("low", from);
    fill.add_number("span", Number::of(to.integer - from.integer));
    return fill.run(out.count, false);
}

CLEAT_INLINE Event RandomStream::normal(AnyQueue on, const Operand& out, const Number& mean, const Number& deviation) {
    constexpr const char* name = "Random::normal";
    if (finite_as(name, deviation, out.element) < 0)
        fail(CL_INVALID_VALUE, {name, ": the deviation is negative: ", deviation.piece()});
    finite_as(name, mean, out.element);
    RandomFill fill{name, *this, on, out, out.element.size == 8 ? 2U : 1U};
    fill.add_number("mean", mean);
    fill.add_number("deviation", deviation);
    return fill.run(out.count + out.count % 2, true); // the numbers are generated in pairs
}

CLEAT_INLINE Event RandomStream::shuffle(AnyQueue on, const Operand& data) {
    Job job{"Random::shuffle", on, Family::each, data.count};
    const uint4 argument = stream_argument(*this);
    job.range("x", data, Access::read_write, AccessPattern::anywhere, words_of(data, data));
    job.value("stream", element_of<uint4>, &argument);
    job.number("skipped", position % 4);
    job.number("bits", static_cast<std::size_t>(std::bit_width((std::max)(data.count, std::size_t{256}) - 1)));
    job.define("HAS_SPARE");
    job.add_sources({philox_source, shuffle_source, each_source});
    job.start();
    const auto spare = job.scratch(ScratchUse::keys, data.size_bytes());
    job.copy(data.region(), {spare, 0, data.size_bytes(), data.element.size});
    job.launch("each", job.chunks().count, {job.chunks().length, spare, 0U});
    Event done = job.finish();
    position += 4;
    return done;
}

} // namespace cleat::inline CLEAT_ABI::detail
