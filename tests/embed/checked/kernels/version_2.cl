global char table[CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE / 2];

int first(const int* anywhere) { return anywhere[0]; }

kernel void sum(global int* x, global atomic_int* total) { atomic_fetch_add(total, work_group_reduce_add(first(x))); }
