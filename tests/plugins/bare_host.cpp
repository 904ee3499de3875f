// A program with no cleat of its own. It loads the plug-in on a worker thread, and ends while the work is running.
#include "library.hpp"

#include <thread>

int main(int, char** argv) {
    std::thread{[argv] {
        Library { argv[1] } -> leave_work_running();
    }}.join();
}
