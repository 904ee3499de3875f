// c (rows x columns) = a (rows x inner) * b (inner x columns), in tiles of local memory.
// A group of GROUP_X x GROUP_Y work-items takes DEPTH steps at a time, and each computes WORK_X x WORK_Y elements.
#define TILE_X (GROUP_X * WORK_X)
#define TILE_Y (GROUP_Y * WORK_Y)

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))
void multiply(global const float* a, global const float* b, global float* c, int rows, int inner, int columns) {
    local float tile_a[TILE_Y][DEPTH + 1], tile_b[DEPTH][TILE_X];
    const int x = get_local_id(0), y = get_local_id(1);
    const int left = get_group_id(0) * TILE_X, top = get_group_id(1) * TILE_Y;
    float sums[WORK_Y][WORK_X] = {{0}};
    for (int start = 0; start < inner; start += DEPTH) {
        // Items outside c still help to load the tiles.
        for (int at = y * GROUP_X + x; at < TILE_Y * DEPTH; at += GROUP_X * GROUP_Y) {
            const int row = top + at / DEPTH, k = start + at % DEPTH;
            tile_a[at / DEPTH][at % DEPTH] = row < rows && k < inner ? a[row * inner + k] : 0;
        }
        for (int at = y * GROUP_X + x; at < DEPTH * TILE_X; at += GROUP_X * GROUP_Y) {
            const int k = start + at / TILE_X, column = left + at % TILE_X;
            tile_b[at / TILE_X][at % TILE_X] = k < inner && column < columns ? b[k * columns + column] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < DEPTH; ++k)
            for (int j = 0; j < WORK_Y; ++j)
                for (int i = 0; i < WORK_X; ++i)
                    sums[j][i] += tile_a[y + j * GROUP_Y][k] * tile_b[k][x + i * GROUP_X];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int j = 0; j < WORK_Y; ++j) {
        for (int i = 0; i < WORK_X; ++i) {
            const int row = top + y + j * GROUP_Y, column = left + x + i * GROUP_X;
            if (row < rows && column < columns)
                c[row * columns + column] = sums[j][i];
        }
    }
}
