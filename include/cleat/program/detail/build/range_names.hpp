/// \file
/// The names by which a kernel can learn its work-group or its range. `each` must not split a kernel that uses one.
#pragma once

#include <cleat/program/detail/source/flags.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// When a name shows a kernel its range. Each case includes the uses of the cases before it.
enum class ShowsRange {
    never,
    unless_defined, ///< When it is called, unless the program defines a function of that name.
    when_called,    ///< When it is called. The program's own definition may be a fallback that is not compiled.
    always,         ///< Wherever it stands.
};

/// A name matches a row if it matches a word in each list that is not empty.
struct RangeNameRow {
    ShowsRange shows;
    std::string_view names{};    ///< The name is one of these words.
    std::string_view prefixes{}; ///< The name starts with one of these words.
    std::string_view stems{};    ///< The name contains one of these words.
    std::string_view parts{};    ///< The name contains one of these words too.
};

/// The first row that matches a name decides.
inline constexpr RangeNameRow range_names[] = {
    {.shows = ShowsRange::never, .names = "reqd_work_group_size work_group_size_hint intel_reqd_sub_group_size"},
    // Assembly, and the compilers' own names for work-item functions.
    {.shows = ShowsRange::always, .names = "asm"},
    {.shows = ShowsRange::always,
     .prefixes = "__ _Z _cl_",
     .parts = "asm get_ group Group barrier amdgcn nvvm spirv ockl ptx _IB_ r600 mux"},
    // The functions of OpenCL C and of its extensions.
    {.shows = ShowsRange::when_called,
     .names = "get_global_size get_global_offset get_global_linear_id get_local_id get_local_size get_local_linear_id "
              "get_enqueued_local_size get_num_groups get_group_id barrier wait_group_events enqueue_kernel"},
    {.shows = ShowsRange::when_called,
     .stems = "work_group_ sub_group",
     .parts = "get_ barrier wait_ enqueue _reduce _scan _broadcast _shuffle _all _any _copy _ballot _elect _block_ "
              "_rotate _pipe _non_uniform _clustered intel_"},
    // Either a function of an extension that cleat does not know, or the program's own, such as `work_group_sum`.
    {.shows = ShowsRange::unless_defined, .stems = "work_group_ sub_group"},
};

CLEAT_SETUP inline ShowsRange shows_range(std::string_view name) {
    for (const RangeNameRow& row : range_names)
        if ((row.names.empty() || has_word(row.names, name)) &&
            (row.prefixes.empty() || find_any(name, row.prefixes) == 0) &&
            (row.stems.empty() || find_any(name, row.stems) != name.npos) &&
            (row.parts.empty() || find_any(name, row.parts) != name.npos))
            return row.shows;
    return ShowsRange::never;
}

/// Returns the first name in `code` that may show the range. If there is none, returns `##` if `code` holds that
/// operator, which can form any name. Otherwise returns an empty view. `code` must have no comments.
CLEAT_SETUP inline std::string_view find_range_token(std::string_view code) {
    std::string_view paste;
    for (Token token = take_token(code); !token.text.empty(); token = take_token(code)) {
        if (token.is_name() && shows_range(token.text) != ShowsRange::never)
            return token.text;
        if (token == "##")
            paste = token.text;
    }
    return paste;
}

/// Whether any part of a translation unit may show the range, dead branches included. If no part does, all its kernels
/// may be split, and `Splitting` need not follow their calls.
CLEAT_SETUP inline bool may_show_range(std::string_view source, std::string_view options) {
    const Scan scan = scan_text(source);
    const Flags flags = parse_flags(options);
    bool may_show = source.empty() || scan.fault || (flags.traits & hides_includes) != 0;
    for (const Directive& directive : scan.directives)
        may_show = may_show || directive.hides_text();
    for (const std::string& line : flags.macros)
        may_show = may_show || !find_range_token(without_quotes(line)).empty();
    return may_show || !find_range_token(scan.code).empty();
}

} // namespace cleat::inline CLEAT_ABI::detail
