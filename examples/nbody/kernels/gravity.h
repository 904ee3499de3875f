#pragma once

// The acceleration of a body at `here` towards another. SOFTENING keeps close encounters finite.
float3 pull(float3 here, Body other) {
    const float3 apart = other.position - here;
    const float inverse = rsqrt(dot(apart, apart) + SOFTENING);
    return other.mass * inverse * inverse * inverse * apart;
}
