#!/usr/bin/env python3
"""Checks that misuse does not compile, and what the compiler says. Usage: misuse.py COMPILER [FLAG...]"""
import pathlib
import subprocess
import sys
import tempfile

PRELUDE = """
#include <cleat/cleat.hpp>
#include <cleat/expression.hpp>
#include <complex>
#include <span>
extern cleat::Queue queue;
extern cleat::Kernel kernel;
extern cleat::TypedKernel<float, cleat::Buffer<float>> typed;
extern cleat::Buffer<float> buffer;
extern std::vector<float> host;
extern const std::vector<float> constant;
struct Body { float mass; };
CLEAT_STRUCT(Body, mass);
extern cleat::Buffer<Body> bodies;
extern cleat::Buffer<std::complex<float>> waves;
extern cleat::Expression<float> u;
"""

OWN = "must own its host memory"
CASES = [
    ("(void)cleat::reduce(queue, u, cleat::BadIndex::skip);", "takes no BadIndex"),
    ("kernel(queue, 1, host.data());", "pass a cleat::Buffer"),
    ("kernel(queue, 1, host);", "cleat::inout()"),
    ("kernel(queue, 1, std::span{host});", "pass a cleat::Buffer"),
    ("float bare[2] = {}; kernel(queue, 1, bare);", "pass a cleat::Buffer"),
    ("kernel(queue, 1, buffer.native());", "not a kernel argument"),
    ("typed(queue, 1, 2, host);", "pass a cleat::Buffer"),
    ("typed(queue, 1, 2);", "wrong number of arguments"),
    ("typed(queue, 1, 2, buffer.as<int>());", "does not suit this TypedKernel"),
    ("kernel(queue, 1.5, buffer);", "Range"),
    ("buffer.write(queue.async(), host);", OWN),
    ("buffer.write(queue.async(), std::span{host});", OWN),
    ("buffer.read(queue.async(), host);", OWN),
    ("buffer.write(queue.async(), cleat::borrow(std::vector<float>{}));", "cannot be borrowed"),
    ("buffer.write(queue, std::vector<double>{});", "HostRange"),
    ("buffer.read(queue, constant);", "WritableHostRange"),
    ("kernel(queue.async(), 1, cleat::in(host));", OWN),
    ("kernel(queue, 1, cleat::out(constant));", "need a writable range"),
    ("kernel(queue, 1, cleat::inout(std::vector<float>(1)));", "would be lost"),
    ("cleat::Array<float> array{queue, cleat::borrow(constant)};", "cannot live in const memory"),
    ("kernel.set_arguments(cleat::Array<float>{queue, 1});", "set_arguments cannot take an Array"),
    ("cleat::Buffer<float*> pointers;", "DeviceData"),
    ("cleat::Array<float*> pointers;", "DeviceData"),
    ("cleat::SvmBuffer<float*> pointers;", "DeviceData"),
    ("cleat::Image2D<float> plain;", "PixelType"),
    ("cleat::TypedKernel<float*> raw;", "must be kernel arguments"),
    ("cl_mem raw = buffer; (void)raw;", "cl_mem"),
    ("auto future = buffer.read(queue.async()); auto copy = future;", "deleted"),
    ("(void)queue.info<CL_DEVICE_NAME>();", "not a standard query of this object"),
    ("cleat::Image<3, cleat::rgba8, cleat::ImageKind::array> image{queue.context(), {1, 1, 1}};", "1, 2 or 3 dimensions"),
    ("cleat::inclusive_scan(queue, buffer, buffer.as<cleat::float4>());", "same number of lanes"),
    ("cleat::weighted_histogram(queue, buffer, buffer, buffer.as<int>());", "would truncate each weight"),
    ("cleat::Image2D<>{}.map(queue)(0, 0);", "has no pixel type"),
    ("struct Plain { int a; }; (void)cleat::preview(queue, buffer.as<Plain>());", "declare its fields with CLEAT_STRUCT"),
]


# The common slips, which must also take few lines.
MOST_LINES = 15
SLIPS = [
    ("cleat::Buffer<float> b{queue, 100};", "Buffer<T>{queue.context(), count}"),
    ("cleat::Buffer<float> b{queue.context(), host};", "Buffer<T>{queue, range}"),
    ("cleat::Buffer<int> b{queue, host};", "HostRange of its element type"),
    ("cleat::Array<float> a{queue.context(), 100};", "Array<T>{queue, count}"),
    ('cleat::Program p{queue, "kernel void k() {}"};', "Program{queue.context(), source}"),
    ("buffer.write(queue, std::vector<double>{});", "element type"),
    ("buffer.write(queue, host.data(), host.size());", "std::span{pointer, count}"),
    ("buffer.read(queue, host.data(), host.size());", "std::span{pointer, count}"),
    ("buffer.write(host);", "write(queue, vector)"),
    ("(void)buffer.read();", "read(queue)"),
    ("buffer.fill(0);", "fill(queue, value)"),
    ("buffer.copy_to(queue, buffer.as<int>());", "same element type"),
    ("float first = buffer[0]; (void)first;", "read_at(queue, index)"),
    ("buffer.slice(0, 2)[1] = 2;", "write_at(queue, index, value)"),
    ("cleat::Array<float>{queue, 2}[0] = 1;", "array.edit()[index]"),
    ("(void)cleat::preview(buffer);", "preview(queue, buffer)"),
    ("cleat::Random{1}.uniform(queue, buffer.as<cleat::float4>(), 0, 1);", "buffer.as<float>()"),
    ("cleat::Random{1}.normal(queue, buffer.as<cleat::float2>());", "buffer.as<float>()"),
    ("cleat::Random{1}.bits(queue, buffer.as<cleat::uint4>());", "buffer.as<cl_uint>()"),
    ("kernel(100, buffer);", "kernel(queue, n, arguments...)"),
    ("kernel(queue, buffer);", "kernel(queue, n, arguments...)"),
    ("typed(100, 2, buffer);", "kernel(queue, n, arguments...)"),
    ("kernel.bind(100, buffer)();", "bound(queue)"),
    ("kernel(queue, 1, host);", "cleat::inout()"),
    ("(void)cleat::reduce(queue, buffer, 0, std::plus{});", "cleat::plus"),
    ("(void)cleat::reduce(queue, host);", "reduce(queue, buffer"),
    ("cleat::transform(queue, buffer, buffer, [](float x) { return x; });", "OpenCL C"),
    ("cleat::sort(queue, buffer, std::greater{});", "SortOrder::descending"),
    ("cleat::sort(queue, buffer.as<unsigned __int128>());", "scalar types"),
    ("(void)cleat::reduce(queue, bodies);", "structs have no sum"),
    ("(void)cleat::reduce(queue, bodies, cleat::max);", "no_such_operation"),
    ("(void)cleat::reduce(queue, waves, cleat::max);", "no_such_operation"),
    ("(void)cleat::min_element(queue, bodies);", "give a comparison"),
    ("cleat::gather(queue, buffer, buffer, buffer);", "indices of an integer type"),
    ("cleat::top_k(queue, buffer, buffer, 10);", "top_k(queue, in, values, indices"),
    ("if (u > 0) {}", "cleat::where"),
    ("(void)~(u > 0);", "write !condition"),
    ("(void)(u % 2);", "fmod"),
    ("(void)(u + host);", "a device range"),
    ("(void)(cleat::lazy(bodies) * 2);", "use field"),
    ("(void)(cleat::lazy(waves) < 1);", "only scalars are ordered"),
    ("(void)(buffer + buffer);", "cleat::lazy(range)"),
    ("cleat::copy_if(queue, buffer, buffer, buffer > 0);", "cleat::lazy(range)"),
    ("(void)u[u > 0];", "cleat::copy_if"),
    ("(void)cleat::lazy(host);", "copy host data"),
    ("(void)u[0];", "e.read(queue)"),
    ("u.slice(0, 1) = 2 * u;", "cleat::assign"),
    ("u += 1;", "cleat::assign"),
    ("cleat::assign(buffer, 2 * u);", "assign(queue, out, value)"),
    ("cleat::assign(queue, buffer, cleat::lazy(waves));", "converts to the elements of out"),
    ("(void)cleat::reduce(queue, u.along(0));", "reduce_into"),
]


def main(*compiler):
    with tempfile.TemporaryDirectory() as folder:
        prelude = pathlib.Path(folder) / "prelude.hpp"
        prelude.write_text(PRELUDE)
        subprocess.run([*compiler, "-c", "-x", "c++-header", prelude, "-o", f"{prelude}.gch"], check=True)

        def check(code):
            command = [*compiler, "-fsyntax-only", "-include", prelude, "-x", "c++", "-"]
            return subprocess.run(command, input=f"void misuse() {{ {code} }}", text=True, capture_output=True)

        check("typed(queue, 1, 2, buffer); buffer.write(queue.async(), cleat::borrow(host));").check_returncode()
        failures = 0
        is_gcc = "clang" not in subprocess.check_output([compiler[0], "--version"], text=True)
        for code, message in CASES + SLIPS:
            result = check(code)
            too_long = is_gcc and (code, message) in SLIPS and len(result.stderr.splitlines()) > MOST_LINES
            if result.returncode == 0 or message not in result.stderr or too_long:
                failures += 1
                print(f"{code}\n  should fail with: {message}\n{result.stderr}")
    print(f"{len(CASES + SLIPS) - failures} of {len(CASES + SLIPS)} misuses are refused with their message")
    return failures != 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
