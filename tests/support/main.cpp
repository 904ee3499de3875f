#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#if CLEAT_TEST_CATCH >= 3
#include <catch2/catch_session.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

#include <iostream>

namespace {
int skips = 0;
}

void test::note_skip(const std::string& reason) {
    ++skips;
    std::cout << "SKIPPED: " << Catch::getResultCapture().getCurrentTestName() << ": " << reason << '\n';
}

int main(int argc, char** argv) {
    const int failures = Catch::Session{}.run(argc, argv);
    if (skips != 0)
        std::cout << skips << " skipped, for the reasons above\n";
    return failures == 0 ? 0 : 1;
}
