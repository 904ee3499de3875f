/// \file
/// One choice of values for the definitions of a source.
#pragma once

#include <cleat/program/program.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI {

namespace detail {
class TuneRun;
} // namespace detail

/// A macro's name, and the values to try for it.
struct Choices {
    std::string name;        ///< An identifier.
    std::vector<int> values; ///< At least one.
};

/// One value for each definition, and the program that was built with them.
class Variant {
public:
    Variant() = default;

    /// The value of a definition. Throws, listing those there are, for another name.
    [[nodiscard]] int operator[](std::string_view name) const;

    /// Throws if it has not been built, as in a filter.
    [[nodiscard]] const Program& program() const;

    /// The device's time for the work; 0 until that is measured, or if it failed.
    [[nodiscard]] std::chrono::nanoseconds time() const noexcept { return time_; }

    /// Prints such as "TILE=16 WORK=2".
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Variant& variant) {
        return out << variant.description();
    }

private:
    friend detail::TuneRun;
    [[nodiscard]] std::string description() const;

    std::vector<std::pair<std::string, int>> values_;
    Program program_;
    std::chrono::nanoseconds time_{};
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/tune/impl/variant.ipp>
#endif
