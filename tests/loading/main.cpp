#include "jobs.hpp"

std::vector<Runner>& runners() {
    static std::vector<Runner> all;
    return all;
}

int main(int argc, char** argv) {
    int code = 0;
    for (const Runner run : runners())
        code |= run(argc > 1 ? argv[1] : "");
    return code;
}
