// The source of increment.spv:
//   clang -c -O1 -target spir64 -cl-std=CL1.2 -emit-llvm -Xclang -no-opaque-pointers increment.cl -o increment.bc
//   llvm-spirv --spirv-max-version=1.0 increment.bc -o increment.spv
kernel void increment(global int* out, int x) { *out = x + 1; }
