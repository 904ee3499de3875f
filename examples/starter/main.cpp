// Blurs a spike on the best device.
#include "blur.hpp"

#include <cleat/select/best_device.hpp>

#include <iostream>

int main() try {
    const cleat::Queue queue{cleat::best_device()};
    const Blur blur{queue, 2};

    std::cout << "A spike, blurred on " << queue.device() << ":\n";
    for (const float value : blur({0, 0, 0, 0, 10, 0, 0, 0, 0}))
        std::cout << value << ' ';
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << "starter: " << error.what() << '\n';
    return 1;
}
