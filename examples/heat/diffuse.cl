kernel void diffuse(float rate, global const float* now, global float* next) {
    int w = get_global_size(0), h = get_global_size(1);
    int x = get_global_id(0), y = get_global_id(1);
    float around = now[y * w + max(x - 1, 0)] + now[y * w + min(x + 1, w - 1)] +
                   now[max(y - 1, 0) * w + x] + now[min(y + 1, h - 1) * w + x];
    next[y * w + x] = now[y * w + x] + rate * (around - 4 * now[y * w + x]);
}
