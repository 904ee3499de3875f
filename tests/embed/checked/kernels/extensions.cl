#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_nv_pragma_unroll : enable
#if __OPENCL_VERSION__ < 120 || !defined(cl_khr_fp64) || !__IMAGE_SUPPORT__
#error "this kernel needs a better device"
#endif

kernel void extensions(global uint* u, global long* l, global half* h, global double* d, write_only image3d_t image) {
    h[0] = sqrt(h[1]);
    d[0] = sin(d[1]);
    atom_add(l, 1L);
    write_imagef(image, (int4)0, (float4)0);
    u[0] = intel_sub_group_shuffle(u[1], 1U) + amd_bfe(u[1], 1U, 2U);
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(u[2]));
    printf("%u\n", u[0]);
}
