/// \file
/// What the words of a source or of options say about caching a program and splitting its launches.
#pragma once

#include <cleat/program/detail/source/words.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Bits. Each errs on the safe side.
enum Trait : unsigned {
    sees_range = 1,     ///< A work-item may tell how its launch was divided.
    uses_clock = 2,     ///< Two builds may differ.
    hides_includes = 4, ///< The compiler may read files that cleat has not seen.
};

struct TraitRow {
    std::string_view fragment;
    unsigned traits;
};

inline constexpr TraitRow trait_rows[] = {
    {"get_global_size", sees_range},
    {"get_global_offset", sees_range},
    {"get_global_linear_id", sees_range},
    {"get_local_", sees_range},
    {"get_enqueued_", sees_range},
    {"get_num_groups", sees_range},
    {"get_group_id", sees_range},
    {"work_group", sees_range},
    {"sub_group", sees_range},
    {"barrier", sees_range},
    {"##", sees_range}, // pasting can spell any of them
    {"__asm", sees_range},
    {"__builtin_amdgcn", sees_range},
    {"__nvvm", sees_range},
    {"__spirv", sees_range},
    {"__DATE__", uses_clock},
    {"__TIME__", uses_clock},
    {"__TIMESTAMP__", uses_clock},
    {"__has_include", hides_includes},
    {"__has_embed", hides_includes},
    // Other spellings of # and of the backslash, which the scanner does not follow.
    {"%:", hides_includes},
    {"?\?=", hides_includes},
    {"?\?/", hides_includes},
};

/// `code` has no comments.
CLEAT_SETUP constexpr unsigned traits_of(std::string_view code) {
    unsigned traits = count_word(code, "asm") != 0 ? sees_range : 0U;
    for (const TraitRow& row : trait_rows)
        if (code.find(row.fragment) != code.npos)
            traits |= row.traits;
    return traits;
}

constexpr bool may_split(unsigned traits) { return (traits & (sees_range | hides_includes)) == 0; }
constexpr bool may_cache(unsigned traits) { return (traits & (uses_clock | hides_includes)) == 0; }

} // namespace cleat::inline CLEAT_ABI::detail
