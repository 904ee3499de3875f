#include "example.hpp"

EXAMPLE("Error") {
    // [Error]
    cleat::Buffer<float> x{context, 10};
    cl_int code = CL_SUCCESS;
    try {
        x.write_at(queue, 10, 1.0f); // one past the end
    } catch (const cleat::Error& error) {
        code = error.code(); // error.what() names the index and the size
    }
    CHECK(code == CL_INVALID_VALUE);
    // [Error]
}

EXAMPLE("BuildError") {
    // [BuildError]
    std::string log;
    try {
        cleat::Program program{context, "kernel void clear(global int* x) { *x = zero; }"};
    } catch (const cleat::BuildError& error) {
        log = error.log();
    }
    CHECK(log.find("zero") != std::string::npos);
    // [BuildError]
}

EXAMPLE("set_log_sink") {
    // [set_log_sink]
    std::vector<std::string> messages;
    cleat::set_log_sink([&](cleat::LogLevel, std::string_view message) { messages.emplace_back(message); });
    CHECK(cleat::best_device()); // logs the verdict on each device
    cleat::set_log_sink({});
    CHECK(!messages.empty());
    // [set_log_sink]
}

EXAMPLE("Vector") {
    // [Vector]
    cleat::Buffer<cleat::float4> points{context, 100};
    points.fill(queue, cleat::float4{1, 2, 3, 4});
    CHECK(points.read_at(queue, 99).z == 3);
    // [Vector]
}

EXAMPLE("half") {
    // [half]
    cleat::half third{1.0 / 3};
    CHECK(float{third} == 0.333251953125f);
    // [half]
}
