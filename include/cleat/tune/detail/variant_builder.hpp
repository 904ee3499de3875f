/// \file
/// Makes and builds the variants of one source.
#pragma once

#include <cleat/program/detail/build/input.hpp>
#include <cleat/tune/detail/name_checks.hpp>
#include <cleat/tune/detail/variant_search.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI::detail {

class VariantBuilder {
public:
    /// Throws for bad choices, and for a name whose value the source never uses.
    CLEAT_SETUP VariantBuilder(const Context& context, Source source, const std::vector<Choices>& choices,
                               std::string_view flags)
        : source_{std::move(source)}, choices_{checked_choices(choices)}, first_input_{context, text({flags})} {
        try {
            first_input_ = input_from(context, source_of(variant_at(VariantPoint(choices_.size()))), flags, true);
        } catch (const BuildError& error) { // each variant's build will report the error
            log(LogLevel::debug, {"tune: ", error.what()});
        }
        for (const Choices& list : choices_)
            if (!uses_.emplace_back(first_input_, list.name).may_be_used() && !list.host_only)
                fail(CL_INVALID_VALUE, {"tune: the source never uses the value of \"", list.name,
                                        "\". If only the work reads it, set its Choices::host_only"});
    }

    [[nodiscard]] const std::vector<Choices>& choices() const noexcept { return choices_; }

    /// The input of the first variant's build. It has no text if an include is sure to fail.
    [[nodiscard]] const BuildInput& first_input() const noexcept { return first_input_; }

    [[nodiscard]] CLEAT_SETUP Variant variant_at(const VariantPoint& point) const {
        Variant variant;
        for (std::size_t axis = 0; axis < choices_.size(); ++axis)
            variant.values_.emplace_back(choices_[axis].name, choices_[axis].values[point[axis]]);
        return variant;
    }

    /// Returns the variant with these values, or nothing if the lists have no such variant.
    [[nodiscard]] CLEAT_SETUP std::optional<Variant> variant_with(std::span<const std::int64_t> values) const {
        if (values.size() != choices_.size())
            return std::nullopt;
        Variant variant;
        for (const Choices& list : choices_) {
            const auto found = std::find(list.values.begin(), list.values.end(), values[variant.values_.size()]);
            if (found == list.values.end())
                return std::nullopt;
            variant.values_.emplace_back(list.name, *found);
        }
        return variant;
    }

    /// Builds a variant. The build fails with `NameUse::redefined` in its log if the source replaces one of the values.
    [[nodiscard]] CLEAT_SETUP Program build(const Variant& variant, bool cache) const {
        std::string guards;
        for (std::size_t axis = 0; axis < uses_.size(); ++axis)
            guards += uses_[axis].guard(variant.values_[axis].second);
        return {first_input_.context, source_of(variant).add(Source::text(guards, "<tune>")),
                BuildOptions{first_input_.options, cache}};
    }

private:
    [[nodiscard]] CLEAT_SETUP Source source_of(const Variant& variant) const {
        Source source = source_;
        for (const auto& [name, value] : variant.values_)
            source.define(name, text({value}));
        return source;
    }

    Source source_;
    std::vector<Choices> choices_;
    BuildInput first_input_;
    std::vector<NameUse> uses_; ///< One for each of the choices.
};

} // namespace cleat::inline CLEAT_ABI::detail
