#pragma once

#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::string DeviceFacts::title() const {
    return board_name.empty() || board_name == name ? name : detail::text({board_name, " (", name, ")"});
}

} // namespace cleat::inline CLEAT_ABI
