/// \file
/// What is known of the macros at one point of a source, when some conditions cannot be decided.
///
/// A condition on a macro of the driver's may be true or false, so a name may have several definitions after it.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/program/detail/source/scan.hpp>

#include <list>
#include <map>

namespace cleat::inline CLEAT_ABI::detail {

enum class Truth { no, maybe, yes };

/// The definitions that a macro may have.
struct Definitions {
    std::vector<std::string_view> texts{}; ///< For each definition, all that follows the macro's name.
    bool may_be_undefined = true;
    std::size_t branches = 0; ///< How many branches of the open conditional have defined or undefined the macro.

    /// The number of states that the macro may be in. Being undefined counts as the last state.
    [[nodiscard]] std::size_t states() const noexcept { return texts.size() + (may_be_undefined ? 1 : 0); }

    CLEAT_SETUP void merge(const Definitions& other) {
        may_be_undefined = may_be_undefined || other.may_be_undefined;
        for (const std::string_view& text : other.texts)
            if (!contains(texts, text))
                texts.push_back(text);
    }
};

constexpr bool has_parameters(std::string_view definition) { return definition.starts_with('('); }

/// Whether OpenCL C or a driver may define this name. That includes every name with a lower-case letter, because a
/// built-in function may be a macro.
CLEAT_SETUP inline bool may_be_predefined(std::string_view name) {
    if (has_word("NAN NULL INFINITY MAXFLOAT CHAR_BIT MAX_WORK_DIM INTTYPE MAX_EXTENDED_ALIGNMENT", name) ||
        name.ends_with("_MAX") || name.ends_with("_MIN"))
        return true;
    return find_any(name, "_ CL_ CLK_ FLT_ DBL_ HALF_ HUGE_ M_ FP_ ATOMIC_ IMG_ SPIR_ POCL LLVM CLANG") == 0 ||
           name.find_first_of("abcdefghijklmnopqrstuvwxyz") != name.npos;
}

/// The table of macros. It holds views, so the names and definitions that it is given must outlive it.
class Macros {
public:
    bool is_cpp = false;     ///< The language is C++ for OpenCL.
    bool is_unknown = false; ///< Macros may have changed in a way that cleat does not follow, so nothing is known.

    /// Returns null for a name that has no definition at this point.
    [[nodiscard]] CLEAT_SETUP const Definitions* find(std::string_view name) const {
        const auto found = table_.find(name);
        return found == table_.end() || found->second.texts.empty() ? nullptr : &found->second;
    }

    [[nodiscard]] CLEAT_SETUP Truth is_defined(std::string_view name) const {
        if (const Definitions* const found = find(name); found || is_unknown)
            return is_unknown || found->may_be_undefined ? Truth::maybe : Truth::yes;
        if (has_word("__OPENCL_VERSION__ __OPENCL_C_VERSION__", name) && !is_cpp && table_.count(name) == 0)
            return Truth::yes;
        if (has_word("__CUDACC__ __HIPCC__ __METAL_VERSION__", name) || (name == "__cplusplus" && !is_cpp))
            return Truth::no;
        return may_be_predefined(name) ? Truth::maybe : Truth::no;
    }

    /// Replaces a macro's definitions until the end of the current branch. Does nothing in a dead branch.
    CLEAT_SETUP void set(std::string_view name, Definitions definitions) {
        constexpr std::size_t most = 64;
        if (is_dead())
            return;
        is_unknown = is_unknown || definitions.texts.size() > most;
        if (is_unknown)
            return;
        Definitions& own = table_[name];
        if (!levels_.empty() && !levels_.back().before.contains(name))
            levels_.back().before[name] = std::move(own);
        own = std::move(definitions);
    }

    /// Applies a `#define` or an `#undef`.
    CLEAT_SETUP void apply(Parts directive) {
        const std::string_view name = take_token(directive.rest).text;
        set(name, directive.word == "define" ? Definitions{{directive.rest}, false} : Definitions{});
    }

    /// Starts a conditional. `branch` then starts its first branch.
    CLEAT_SETUP void open() {
        const bool dead = is_dead();
        levels_.emplace_back().taken = dead;
    }

    /// Ends the current branch, and returns whether the compiler may evaluate the condition of the next branch.
    CLEAT_SETUP bool end_branch() {
        Level& level = levels_.back();
        level.live_branches += level.live ? 1U : 0U;
        level.live = false;
        for (auto& [name, old] : level.before) {
            Definitions& after = level.after[name];
            after.may_be_undefined = after.may_be_undefined && after.branches != 0;
            after.merge(table_[name]);
            ++after.branches;
            table_[name] = std::move(old);
        }
        level.before.clear();
        return !level.taken;
    }

    /// Ends the current branch, starts a branch that has this condition, and returns whether that branch is compiled.
    CLEAT_SETUP Truth branch(Truth condition) {
        if (!end_branch())
            return Truth::no;
        Level& level = levels_.back();
        level.live = condition != Truth::no;
        level.taken = condition == Truth::yes;
        level.forked = level.forked || condition == Truth::maybe;
        return level.live && level.forked ? Truth::maybe : condition;
    }

    /// Ends a conditional. Each macro then has every definition that one of the live branches left it with.
    CLEAT_SETUP void close() {
        end_branch();
        Level level = std::move(levels_.back());
        levels_.pop_back();
        for (auto& [name, after] : level.after) {
            if (after.branches < level.live_branches || !level.taken)
                after.merge(table_[name]);
            set(name, std::move(after));
        }
    }

    /// Whether the compiler is sure to skip the current branch.
    [[nodiscard]] bool is_dead() const noexcept { return !levels_.empty() && !levels_.back().live; }

    /// Whether the innermost conditional has had a condition that cannot be decided.
    [[nodiscard]] bool is_forked() const noexcept { return levels_.back().forked; }

private:
    /// An open conditional.
    struct Level {
        bool taken = false; ///< The compiler is sure to skip all later branches.
        bool live = false, forked = false;
        std::size_t live_branches = 0;
        std::map<std::string_view, Definitions> before{}; ///< The definitions that the current branch has replaced.
        std::map<std::string_view, Definitions> after{};  ///< The definitions that the ended branches have left.
    };

    std::map<std::string_view, Definitions> table_;
    std::list<Level> levels_;
};

} // namespace cleat::inline CLEAT_ABI::detail
