// The struct that the host and the kernels share.
#pragma once

#include <cleat/cleat.hpp>

struct Body {
    cleat::float3 position;
    cleat::float3 velocity;
    float mass;
};
CLEAT_STRUCT(Body, position, velocity, mass);
