/// \file
/// The distributions of `Random`, as the functions in kernels/random.hpp and their parameters.
#pragma once

#include <cleat/algorithm/detail/formula.hpp>
#include <cleat/algorithm/detail/kernels/random.hpp>
#include <cleat/algorithm/detail/type_text.hpp>

#include <cmath>
#include <limits>

namespace cleat::inline CLEAT_ABI::detail {

/// A distribution of elements of one type.
struct Distribution {
    const char* function = nullptr; ///< The function in OpenCL C.
    std::string_view source{};      ///< The source that defines the function.
    std::size_t words = 1;          ///< The words of the stream that each element uses.
    std::size_t together = 1;       ///< The elements are generated in groups of this size.
    ElementType type{};             ///< The type that the function computes in.
    std::array<unsigned char, 4 * sizeof(cl_ulong)> parameters{}; ///< A vector of four lanes of that type.

    [[nodiscard]] ElementType parameter_type() const {
        return {.scalar = type.scalar, .lanes = 4, .size = 4 * type.size};
    }
    [[nodiscard]] std::uint64_t words_for(std::size_t count) const {
        return (count + count % together) * std::uint64_t{words};
    }

    /// Sets the parameters. An integer is truncated to the type.
    Distribution with(std::initializer_list<Number> numbers) && {
        unsigned char* lane = parameters.data();
        for (const Number& number : numbers) {
            ScalarBytes bytes;
            const std::uint64_t cut = type.size == 8 ? number.integer : static_cast<cl_uint>(number.integer);
            convert_or_fail(type.is_real() ? number : Number::of(cut), type.scalar, bytes, "draw random numbers",
                            false);
            lane = std::copy_n(bytes, type.size, lane);
        }
        return *this;
    }
};

/// Returns the argument `stream` of `cleat_words`.
inline uint4 stream_argument(std::uint64_t seed, std::uint64_t position) {
    const auto word = [](std::uint64_t value, int shift) { return static_cast<cl_uint>(value >> shift); };
    return {word(seed, 0), word(seed, 32), word(position, 2), word(position, 34)};
}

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
struct EvenSteps {
    double first = 0, count = 0;
    int exponent = 0;
};

/// Returns the closest multiples from `from` up to `to` that the type `Real` can count exactly.
template <class Real>
EvenSteps multiples_within(double from, double to) {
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
    if (number.real != std::floor(number.real))
        fail(CL_INVALID_VALUE,
             {"cannot draw random integers: the floating-point bound ", number.piece(), " is not a whole number"});
    ScalarBytes bytes;
    const bool negative = number.real < 0;
    convert_or_fail(number, negative ? Scalar::i64 : Scalar::u64, bytes, "draw random integers", true);
    return negative ? Number::of(std::bit_cast<std::int64_t>(bytes)) : Number::of(std::bit_cast<std::uint64_t>(bytes));
}

inline Distribution uniform_distribution(const ElementType& element, const Number& low, const Number& high) {
    constexpr const char* name = "Random::uniform";
    const auto check_some = [&](bool some) {
        if (!some)
            fail(CL_INVALID_VALUE,
                 {name, ": there is no ", plain_name(element), " from ", low.piece(), " up to ", high.piece()});
    };
    if (element.is_real()) {
        const double nearest = finite_as(name, low, element), to = finite_as(name, high, element);
        const double from = nearest < low.real ? next_above(nearest, element) : nearest;
        check_some(from < to);
        const auto [first, count, exponent] =
            element.size == 8 ? multiples_within<double>(from, to) : multiples_within<float>(from, to);
        const char* const narrow = element.is_half() ? "cleat_uniform_half" : "cleat_uniform_float";
        // A single factor might be subnormal, which some devices take for 0.
        return (element.size == 8 ? Distribution{"cleat_uniform_double", random_double_source, 2, 1, element_of<double>}
                                  : Distribution{narrow, random_float_source, 1, 1, element_of<float>})
            .with({Number::of(first), Number::of(count), Number::of(std::ldexp(1.0, exponent / 2)),
                   Number::of(std::ldexp(1.0, exponent - exponent / 2))});
    }
    const Number from = whole_number(low), to = whole_number(high);
    check_some(from.negative != to.negative ? from.negative : from.integer < to.integer);
    const Number last = to.negative || to.integer == 0 ? Number::of(static_cast<std::int64_t>(to.integer) - 1)
                                                       : Number::of(to.integer - 1);
    ScalarBytes bytes;
    for (const Number& bound : {from, last})
        convert_or_fail(bound, element.scalar, bytes, "draw random integers", false);
    return (element.size == 8 ? Distribution{"cleat_uniform_ulong", random_ulong_source, 4, 1, element_of<cl_ulong>}
                              : Distribution{"cleat_uniform_uint", random_uint_source, 2, 1, element_of<cl_uint>})
        .with({from, Number::of(to.integer - from.integer)});
}

inline Distribution normal_distribution(const ElementType& element, const Number& mean, const Number& deviation) {
    constexpr const char* name = "Random::normal";
    if (finite_as(name, deviation, element) < 0)
        fail(CL_INVALID_VALUE, {name, ": the deviation is negative: ", deviation.piece()});
    finite_as(name, mean, element);
    return (element.size == 8 ? Distribution{"cleat_normal_double", random_double_source, 2, 2, element_of<double>}
                              : Distribution{"cleat_normal_float", random_float_source, 1, 2, element_of<float>})
        .with({mean, deviation});
}

} // namespace cleat::inline CLEAT_ABI::detail
