// Kernels as people first write them. All take the same arguments: a side of `n`, and what they need of the buffers.
#define PLAIN(name) kernel void name(global const float* in, global const uint* indices, global float* out, int n)

PLAIN(transpose) {
    int x = get_global_id(0), y = get_global_id(1);
    out[x * n + y] = in[y * n + x];
}

PLAIN(product) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; ++k)
        sum += in[y * n + k] * in[(n + k) * n + x];
    out[y * n + x] = sum;
}

PLAIN(stencil_2d) {
    int x = get_global_id(0), y = get_global_id(1), at = y * n + x;
    if (min(x, y) > 0 && max(x, y) < n - 1)
        out[at] = in[at - n] + in[at - 1] - 4 * in[at] + in[at + 1] + in[at + n];
}

PLAIN(stencil_3d) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2), at = (z * n + y) * n + x;
    if (min(x, min(y, z)) > 0 && max(x, max(y, z)) < n - 1)
        out[at] = in[at - n * n] + in[at - n] + in[at - 1] - 6 * in[at] + in[at + 1] + in[at + n] + in[at + n * n];
}

PLAIN(gather) { out[get_global_id(0)] = in[indices[get_global_id(0)]]; }

PLAIN(saxpy) { out[get_global_id(0)] += 0.5f * in[get_global_id(0)]; }
