/// \file
/// How a team of 32 work-items ranks its keys by one digit. `cleat_rank_in_team` is called for 32 keys at a time, and
/// returns how many of the team's keys so far have this digit. Each team has its own `counts` and `masks`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The team finds the members that hold the same digit through a mask in local memory.
inline constexpr std::string_view radix_rank_gpu_source = R"(
HELPER uint cleat_rank_in_team(local uint* counts, local uint* masks, uint digit) {
    const uint lane = ID % 32;
    atomic_xor(masks + digit, 1U << lane);
    cleat_sync();
    const uint peers = masks[digit];
    const uint rank = counts[digit] + popcount(peers & ((1U << lane) - 1));
    cleat_sync();
    if (peers >> lane == 1) {
        counts[digit] = rank + 1;
        // Clearing by exclusive or commutes with the next round's marks, which saves a barrier.
        atomic_xor(masks + digit, peers);
    }
    return rank;
}
)";

/// A vote for each bit is faster than match.any on random keys. The votes are one statement, which builds faster.
inline constexpr std::string_view radix_rank_nvidia_source = R"(
#define VOTE(bit) \
    "and.b32 same, %1, " #bit "; setp.ne.u32 p, same, 0; vote.sync.ballot.b32 same, p, 0xffffffff;" \
    "@!p not.b32 same, same; and.b32 %0, %0, same;"

HELPER uint cleat_rank_in_team(local uint* counts, local uint* masks, uint digit) {
    const uint lane = ID % 32;
    uint peers = ~0U;
    __asm__ volatile("{ .reg .pred p; .reg .b32 same;" VOTE(1) VOTE(2) VOTE(4) VOTE(8) VOTE(16) VOTE(32) VOTE(64)
                     VOTE(128) "}" : "+r"(peers) : "r"(digit));
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    const uint rank = counts[digit] + popcount(peers & ((1U << lane) - 1));
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    if (peers >> lane == 1)
        counts[digit] = rank + 1;
    return rank;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
