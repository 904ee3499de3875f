// Prints the devices in the order in which cleat ranks them, and why the first is first.
#pragma once

#include <cleat/cleat.hpp>

#include <cstdio>
#include <string>
#include <vector>

// `all` has the accepted devices first, best first.
inline void print_reason(const std::vector<cleat::DeviceVerdict>& all) {
    const cleat::DeviceVerdict& winner = all.at(0);
    std::printf("Device %zu wins, because ", winner.index);
    if (all.size() == 1 || !all[1].accepted) {
        std::puts(all.size() == 1 ? "it is the only device." : "every other device is left out.");
        return;
    }
    const cleat::DeviceVerdict& second = all[1];
    const cleat::DriverKind kind = cleat::driver_kind(second.facts);
    if (kind >= cleat::DriverKind::software && kind > cleat::driver_kind(winner.facts))
        std::printf("device %zu is only %s.\n", second.index,
                    kind == cleat::DriverKind::software ? "a software renderer" : "a simulator");
    else if (winner.score > second.score)
        std::printf("it is estimated to be %.2f times as fast as device %zu.\n", winner.score / second.score,
                    second.index);
    else if (winner.score == second.score)
        std::printf("it is as fast as device %zu, and its driver, memory or name breaks the tie.\n", second.index);
    else
        std::printf("device %zu cannot compile kernels or gives implausible figures.\n", second.index);
}

inline void print_ranking(const std::vector<cleat::DeviceVerdict>& all) {
    std::puts("Devices, best first:");
    for (const cleat::DeviceVerdict& one : all) {
        std::printf("  device %zu: %s [%s]\n", one.index, one.facts.title().c_str(), one.facts.platform.c_str());
        if (!one.accepted) {
            std::printf("      left out: %s\n", one.reason.c_str());
            continue;
        }
        std::printf("      %.2f GFLOPS = %s\n", one.flops.fp32 / 1e9, one.flops.basis.c_str());
        if (one.flops.efficiency != 1)
            std::printf("      ranked by the %.0f%% of that peak which kernels tend to reach\n",
                        100 * one.flops.efficiency);
    }
    print_reason(all);
    if (!all[0].doubt.empty())
        std::printf("Note: %s.\n", all[0].doubt.c_str());
}
