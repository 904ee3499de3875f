#if __OPENCL_C_VERSION__ < 300 || !defined(__opencl_c_subgroups)
#error "this kernel needs sub-groups"
#endif

kernel void sum(global int* x) { x[0] = sub_group_reduce_add(x[get_global_id(0)]); }
