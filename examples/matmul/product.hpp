// A matrix product whose tiles are tuned for the device and the sizes.
#pragma once

#include <cleat/cleat.hpp>
#include <cleat/tune.hpp>

#include "multiply.cl.hpp"

/// c = a * b
struct Product {
    std::size_t rows, inner, columns;
    cleat::Buffer<float> a, b, c;

    static std::vector<cleat::Choices> choices() {
        return {{"GROUP_X", {8, 16, 32, 64}},
                {"GROUP_Y", {2, 4, 8, 16}},
                {"WORK_X", {1, 2, 4, 8}},
                {"WORK_Y", {2, 4, 8}},
                {"DEPTH", {8, 16, 32}}};
    }

    /// What one writes before tuning.
    static std::vector<cleat::Choices> untuned() {
        return {{"GROUP_X", {16}}, {"GROUP_Y", {16}}, {"WORK_X", {1}}, {"WORK_Y", {1}}, {"DEPTH", {16}}};
    }

    void run(const cleat::Queue& queue, const cleat::Variant& variant) const {
        const auto items = [&](std::size_t size, const char* name) {
            return (size - 1) / cleat::Size{variant[name]} + 1;
        };
        cleat::Kernel{variant.program(),
                      "multiply"}(queue, cleat::Range{items(columns, "WORK_X"), items(rows, "WORK_Y")}.round_up(), a, b,
                                  c, rows, inner, columns);
    }

    [[nodiscard]] cleat::Variant fastest(const cleat::Queue& queue, const std::vector<cleat::Choices>& among,
                                         const cleat::TuneOptions& options = {}) const {
        return cleat::tune(
            queue, embedded::multiply_cl(), among,
            [&](const cleat::Queue& timed, const cleat::Variant& variant) { run(timed, variant); }, options);
    }

    [[nodiscard]] double gflops(std::chrono::nanoseconds time) const {
        return 2 * static_cast<double>(rows * inner * columns) / static_cast<double>(time.count());
    }
};
