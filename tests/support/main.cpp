#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#if CLEAT_TEST_CATCH >= 3
#include <catch2/catch_session.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

#include <iostream>
#include <thread>

#include <unistd.h>

namespace {
int skips = 0;
const pid_t test_process = getpid();
} // namespace

// The child of a fork has lost the other threads, so the leak sanitizer would report all that they hold.
extern "C" int __lsan_is_turned_off() { return getpid() != test_process ? 1 : 0; }

void test::note_skip(const std::string& reason) {
    ++skips;
    std::cout << "SKIPPED: " << Catch::getResultCapture().getCurrentTestName() << ": " << reason << '\n';
}

int main(int argc, char** argv) {
    Catch::Session session;
#ifdef SKIP
    session.configData().allowZeroTests = true; // else a run whose tests all skip is a failure
#endif
    // Oclgrind 21.10 writes to a thread-local vector in every call. The main thread's is freed before the statics that
    // release the shared queue and programs, so that thread must not have called the driver until then.
    int failures = 0;
    std::thread{[&] { failures = session.run(argc, argv); }}.join();
    if (skips != 0)
        std::cout << skips << " skipped, for the reasons above\n";
    return failures == 0 ? 0 : 1;
}
