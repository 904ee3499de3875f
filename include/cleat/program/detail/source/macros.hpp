/// \file
/// What is known of the macros at a point of a source, where some conditions cannot be decided.
///
/// A condition on what the driver defines may go either way, so a name may have several definitions after it.
#pragma once

#include <cleat/core/detail/checksum.hpp>
#include <cleat/program/detail/source/tokens.hpp>

#include <list>
#include <map>

namespace cleat::inline CLEAT_ABI::detail {

enum class Truth { no, maybe, yes };

struct Definition {
    std::string_view text; ///< All that follows the name.
    std::uint64_t id = 0;  ///< The same for the same text; 0 for one from an option.

    [[nodiscard]] bool has_parameters() const noexcept { return text.starts_with('('); }
};

struct Meaning {
    std::vector<Definition> definitions{};
    bool may_lack = true;     ///< It may have none of them.
    std::size_t branches = 0; ///< While a conditional is open: how many of its branches have given it a meaning.

    [[nodiscard]] std::size_t ways() const noexcept { return definitions.size() + (may_lack ? 1 : 0); }

    CLEAT_SETUP void merge(const Meaning& other) {
        may_lack = may_lack || other.may_lack;
        for (const Definition& more : other.definitions)
            if (std::none_of(definitions.begin(), definitions.end(),
                             [&](const Definition& own) { return own.id == more.id; }))
                definitions.push_back(more);
    }
};

/// Whether OpenCL C or a driver may define this name. A built-in function may be a macro, hence any in lower case.
CLEAT_SETUP inline bool may_be_predefined(std::string_view name) {
    if (has_word("NAN NULL INFINITY MAXFLOAT CHAR_BIT MAX_WORK_DIM INTTYPE MAX_EXTENDED_ALIGNMENT", name) ||
        name.ends_with("_MAX") || name.ends_with("_MIN"))
        return true;
    for (const char* start : {"_", "CL_", "CLK_", "FLT_", "DBL_", "HALF_", "HUGE_", "M_", "FP_", "ATOMIC_", "IMG_",
                              "SPIR_", "POCL", "LLVM", "CLANG"})
        if (name.starts_with(start))
            return true;
    return std::any_of(name.begin(), name.end(), [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// The texts that it is given must outlive it.
class Macros {
public:
    Macros() = default;
    Macros(const Macros&) = delete;
    Macros& operator=(const Macros&) = delete;
    ~Macros() = default;

    bool is_cpp = false; ///< The language is C++ for OpenCL.
    bool blind = false;  ///< Something has changed macros unseen, so nothing is known.

    /// Null for a name that has no definition here.
    [[nodiscard]] CLEAT_SETUP const Meaning* find(std::string_view name) const {
        const auto found = table_.find(name);
        return found == table_.end() || found->second.definitions.empty() ? nullptr : &found->second;
    }

    [[nodiscard]] CLEAT_SETUP Truth is_defined(std::string_view name) const {
        if (const Meaning* const meaning = find(name); meaning || blind)
            return blind || meaning->may_lack ? Truth::maybe : Truth::yes;
        if (has_word("__OPENCL_VERSION__ __OPENCL_C_VERSION__", name) && !is_cpp && table_.count(name) == 0)
            return Truth::yes;
        if (has_word("__CUDACC__ __HIPCC__ __METAL_VERSION__", name) || (name == "__cplusplus" && !is_cpp))
            return Truth::no;
        return may_be_predefined(name) ? Truth::maybe : Truth::no;
    }

    /// Until the end of the branch. In a dead one it does nothing.
    CLEAT_SETUP void set(std::string_view name, Meaning meaning) {
        constexpr std::size_t most = 64;
        if (is_dead())
            return;
        blind = blind || meaning.definitions.size() > most;
        if (blind)
            return;
        Meaning& own = table_[name];
        if (!levels_.empty() && !levels_.back().before.contains(name))
            levels_.back().before[name] = std::move(own);
        own = std::move(meaning);
    }

    /// Takes what follows the word of a `#define` or an `#undef`, and returns the name.
    CLEAT_SETUP std::string_view apply(std::string_view word, std::string_view rest) {
        const std::string_view name = take_token(rest).text;
        set(name, word == "define" ? Meaning{{{rest, id_of(rest)}}, false} : Meaning{});
        return name;
    }

    static std::uint64_t id_of(std::string_view text) { return checksum(text) >> 2 | 1; }

    /// Starts a conditional, before its first branch.
    CLEAT_SETUP void open() {
        const bool dead = is_dead();
        levels_.emplace_back().taken = dead;
    }

    /// Starts a branch, and returns whether it is the one that is taken. `test()` gives its condition.
    template <class Test>
    Truth branch(const Test& test) {
        end_branch();
        Level& level = levels_.back();
        const Truth truth = level.taken ? Truth::no : test();
        level.live = truth != Truth::no;
        level.taken = level.taken || truth == Truth::yes;
        level.forked = level.forked || truth == Truth::maybe;
        return level.live && level.forked ? Truth::maybe : truth;
    }

    CLEAT_SETUP void close() {
        end_branch();
        std::list<Level> ended;
        ended.splice(ended.end(), levels_, std::prev(levels_.end()));
        Level& level = ended.front();
        for (auto& [name, after] : level.after) {
            if (after.branches < level.ways || !level.taken)
                after.merge(table_[name]);
            set(name, std::move(after));
        }
    }

    [[nodiscard]] bool is_dead() const noexcept { return !levels_.empty() && !levels_.back().live; }

    /// Of the innermost conditional: whether it may go several ways, and whether a branch so far is sure to be taken.
    [[nodiscard]] bool is_forked() const noexcept { return levels_.back().forked; }
    [[nodiscard]] bool is_taken() const noexcept { return levels_.back().taken; }

private:
    struct Level {
        bool taken = false, live = false, forked = false;
        std::size_t ways = 0;
        std::map<std::string_view, Meaning> before{}; ///< What this branch has replaced.
        std::map<std::string_view, Meaning> after{};  ///< What the ended branches made of those.
    };

    CLEAT_SETUP void end_branch() {
        Level& level = levels_.back();
        level.ways += std::exchange(level.live, false) ? 1U : 0U;
        for (auto& [name, old] : level.before) {
            Meaning& after = level.after[name];
            after.may_lack = after.may_lack && after.branches != 0;
            after.merge(table_[name]);
            ++after.branches;
            table_[name] = std::move(old);
        }
        level.before.clear();
    }

    std::map<std::string_view, Meaning> table_;
    std::list<Level> levels_;
};

} // namespace cleat::inline CLEAT_ABI::detail
