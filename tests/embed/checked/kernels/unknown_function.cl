kernel void lane(global int* x) { x[0] = __builtin_amdgcn_readfirstlane(x[1]); }
