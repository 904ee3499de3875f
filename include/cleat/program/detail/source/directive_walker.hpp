/// \file
/// Follows the conditionals and macro definitions of one translation unit, in the order of the text.
#pragma once

#include <cleat/program/detail/source/condition.hpp>
#include <cleat/program/detail/source/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What a directive does to the paths through the text. A conditional that cannot be decided has a path for each
/// branch that may be compiled, and an empty path if all its branches may be skipped.
struct PathChange {
    bool forks = false;       ///< The text divides into paths here.
    bool starts_path = false; ///< One of those paths starts here.
    bool joins = false;       ///< The paths meet again here, after the empty path if `starts_path` is set too.
};

/// The expansion of includes and the search for kernels that `each` may split both read directives through this class.
class DirectiveWalker {
public:
    Macros macros;
    Substituter substituter{macros};
    unsigned traits = 0; ///< The traits of the options, and of the lines so far that may be compiled.

    /// Starts with the macros that the options define. `flags` must outlive the walker.
    CLEAT_SETUP explicit DirectiveWalker(const Flags& flags) {
        macros.is_cpp = flags.is_cpp;
        add_traits(flags.traits);
        for (const std::string& line : flags.macros)
            macros.apply(parts_of(line));
    }

    /// Records the traits of a line, unless the line is in a dead branch.
    CLEAT_SETUP void add_traits(unsigned more) {
        traits |= macros.is_dead() ? 0U : more;
        macros.is_unknown = macros.is_unknown || (traits & (hides_includes | hides_macros)) != 0;
    }

    /// Whether the text before a directive of this kind may see other macros than the text after it.
    [[nodiscard]] bool may_change_macros(Directive::Kind kind) const noexcept {
        return kind == Directive::macro ? !macros.is_dead()
                                        : (kind == Directive::branch || kind == Directive::close) && macros.is_forked();
    }

    /// Follows one directive. An include that is passed here counts as left to the compiler.
    ///
    /// `rewrite()` returns the condition to evaluate. It is called only if the compiler may evaluate the condition, and
    /// it sees the macros that the condition sees.
    template <class Rewrite>
    CLEAT_SETUP PathChange follow(const Directive& directive, Parts parts, const Rewrite& rewrite) {
        if (directive.kind == Directive::open)
            macros.open();
        if (directive.kind == Directive::open || directive.kind == Directive::branch) {
            if (!macros.end_branch())
                return {};
            traits |= directive.traits & ~asks_includes;
            const bool was_forked = macros.is_forked();
            const bool is_path = macros.branch(Condition::of(rewrite(), macros, substituter)) == Truth::maybe;
            return {.forks = is_path && !was_forked, .starts_path = is_path};
        }
        if (directive.kind == Directive::close) {
            const bool may_skip_all = macros.end_branch();
            const PathChange change{.starts_path = macros.is_forked() && may_skip_all, .joins = macros.is_forked()};
            macros.close();
            return change;
        }
        add_traits(directive.hides_text() ? directive.traits | hides_includes : directive.traits);
        if (directive.kind == Directive::macro)
            macros.apply(parts);
        return {};
    }

    /// Follows one directive, and evaluates its condition as written.
    CLEAT_SETUP PathChange follow(const Directive& directive, Parts parts) {
        return follow(directive, parts, [&] { return parts; });
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
