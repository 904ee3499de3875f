/// \file
/// What a saved program and a cache entry hold.
#pragma once

#include <cleat/program/signature.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct SavedDevice {
    std::string platform{}, name{}, driver{};
    std::string details{}; ///< All else that may change a build.
    std::string binary{};
};

struct SavedProgram {
    std::string source{}, options{}, log{};

    std::vector<SavedDevice> devices{};
    std::vector<Signature> signatures{};
    std::vector<std::string>
        unsplit{}; ///< For each of those; see `why_unsplit`. A cache entry leaves that to its source.
};

} // namespace cleat::inline CLEAT_ABI::detail
