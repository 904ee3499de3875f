// Body and SOFTENING come from the host.
#include "gravity.h"

kernel void advance(global const Body* before, global Body* after, uint count, float dt) {
    Body body = before[get_global_id(0)];
    float3 acceleration = 0;
    for (uint other = 0; other < count; ++other)
        acceleration += pull(body.position, before[other]);
    body.velocity += dt * acceleration;
    body.position += dt * body.velocity;
    after[get_global_id(0)] = body;
}
