/// \file
/// A build's first step: what the driver is to be given.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/source/flags.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI::detail {

/// For a program that starts from no source.
CLEAT_SETUP inline BuildInput input_without_source(const Context& context, std::string_view options) {
    static_cast<void>(context.native());
    return {context, text({options}), parse_flags(options).others};
}

/// Throws for an include that is sure to fail.
CLEAT_SETUP inline BuildInput input_from(const Context& context, Source&& source, std::string_view options,
                                         bool use_cache) {
    static_cast<void>(context.native());
    const std::string hidden = driver_flags();
    Expanded expanded = SourceAccess::data(source).expanded(options, hidden);
    const bool repeatable = may_cache(expanded.traits);
    if (!repeatable) // a driver's own cache may look at the text and options alone
        append(expanded.flags, {" -DCLEAT_BUILD_STAMP=", std::chrono::system_clock::now().time_since_epoch().count()});
    const bool cacheable = use_cache && hidden.empty() && repeatable;
    if (use_cache && !cacheable)
        log(LogLevel::info,
            {"program cache: not used, as the build depends on ",
             hidden.empty() ? "the time, or on files that cleat cannot follow" : "a driver's variable:", hidden});
    return {
        context,   text({options}),  std::move(expanded.flags), std::move(expanded.text), may_split(expanded.traits),
        cacheable, std::move(source)};
}

} // namespace cleat::inline CLEAT_ABI::detail
