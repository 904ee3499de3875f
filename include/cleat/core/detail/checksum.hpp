/// \file
/// A hash that is the same in every process and release.
#pragma once

#include <cleat/core/config.hpp>

#include <cstdint>
#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// 64-bit FNV-1a.
constexpr std::uint64_t checksum(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

} // namespace cleat::inline CLEAT_ABI::detail
