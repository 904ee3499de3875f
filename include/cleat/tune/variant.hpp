/// \file
/// One choice of values for the definitions of a source.
#pragma once

#include <cleat/program/program.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI {

namespace detail {
class TuneRun;
class VariantBuilder;
} // namespace detail

/// A macro's name, and the values to try for it.
struct Choices {
    std::string name;        ///< The macro's name, which must be an identifier.
    std::vector<int> values; ///< The values to try. There must be at least one.
    bool host_only = false; ///< Only the work reads the value, as for a work-group size, so the source need not use it.
};

/// One value for each definition, and the program that was built with them.
class Variant {
public:
    /// Makes a variant with no definitions and no program.
    Variant() = default;

    /// Returns the value of the definition `name`. Throws an `Error` that lists the definitions if there is no such
    /// name.
    [[nodiscard]] int operator[](std::string_view name) const {
        for (const auto& [own, value] : values_)
            if (own == name)
                return value;
        detail::fail(CL_INVALID_VALUE, {"the Variant has no definition \"", name, "\": it is ", description()});
    }

    /// Returns the built program. Throws if the variant has not been built, as inside `TuneOptions::filter`.
    [[nodiscard]] const Program& program() const {
        if (!program_)
            detail::fail(CL_INVALID_PROGRAM, {"the Variant ", description(), " has not been built"});
        return program_;
    }

    /// Returns the device's time for the work, or 0 if the variant has not been timed or has failed.
    [[nodiscard]] std::chrono::nanoseconds time() const noexcept { return time_; }

    /// Prints the definitions, such as "TILE=16 WORK=2".
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Variant& variant) {
        return out << variant.description();
    }

private:
    friend detail::TuneRun;
    friend detail::VariantBuilder;
    [[nodiscard]] std::string description() const {
        std::string out;
        for (const auto& [name, value] : values_)
            detail::append(out, {out.empty() ? "" : " ", name, "=", value});
        return out.empty() ? "(no definitions)" : out;
    }

    std::vector<std::pair<std::string, int>> values_;
    Program program_;
    std::chrono::nanoseconds time_{};
};

} // namespace cleat::inline CLEAT_ABI
