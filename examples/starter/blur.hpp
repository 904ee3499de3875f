#pragma once

#include <cleat/program/kernel.hpp>

#include <vector>

/// Smooths a row of numbers on a device.
class Blur {
public:
    /// Builds the kernel for this radius. Throws if the radius is negative.
    Blur(cleat::Queue queue, int radius);

    /// Returns the mean of the values within the radius of each value. Blocks until the device has finished.
    std::vector<float> operator()(const std::vector<float>& values) const;

private:
    cleat::Queue queue_;
    cleat::Kernel kernel_;
};
