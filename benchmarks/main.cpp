#include "peers.hpp"

#include <iostream>

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    const cleat::Device device = cleat::best_device();
    benchmark::AddCustomContext("device", device.name() + ", driver " + device.driver_version());
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
