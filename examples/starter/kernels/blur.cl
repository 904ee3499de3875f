// Each output is the mean of the inputs within RADIUS of it. Past either end, the input at that end is repeated.
kernel void blur(global const float* in, global float* out, long count) {
    long i = get_global_id(0);
    float sum = 0;
    for (long j = i - RADIUS; j <= i + RADIUS; ++j)
        sum += in[clamp(j, 0L, count - 1)];
    out[i] = sum / (2 * RADIUS + 1);
}
