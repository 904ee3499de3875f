#include "support.hpp"

#include <cleat/program/typed_kernel.hpp>
#include <cleat/runtime/user_event.hpp>

#include <sstream>

using namespace cleat;

namespace {

Kernel image_kernel(const char* name) {
    static const Program program{test::context(), R"(
        kernel void mirror(read_only image2d_t in, write_only image2d_t out) {
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imagef(out, (int2)(get_image_width(in) - 1 - at.x, at.y), read_imagef(in, at));
        }
        kernel void sample(read_only image2d_t in, sampler_t how, float2 at, global float4* out) {
            *out = read_imagef(in, how, at);
        }
        kernel void shapes(read_only image1d_t a, read_only image1d_array_t b, read_only image2d_array_t c,
                           read_only image3d_t d, global float4* out) {
            out[0] = read_imagef(a, 2);
            out[1] = read_imagef(b, (int2)(2, 1));
            out[2] = read_imagef(c, (int4)(2, 1, 1, 0));
            out[3] = read_imagef(d, (int4)(1, 1, 1, 0));
        }
        kernel void fetch(read_only image1d_buffer_t in, global float4* out) { *out = read_imagef(in, 2); })"};
    return {program, name};
}

} // namespace

TEST_CASE("a kernel reads one image and writes another") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Queue& queue = test::queue();
    const std::vector<rgba8> host = test::pixels(15);
    const Image2D<rgba8> in{queue, {5, 3}, host, {.access = Access::read_only}};
    const Image2D<> out{test::context(), rgba8::format, in.size(), {.access = Access::write_only}};
    const TypedKernel<Image2D<rgba8>, Image2D<rgba8>> mirror{image_kernel("mirror")};
    mirror(queue, in.size(), in, out);
    const std::vector<rgba8> got = out.as<rgba8>().read(queue);
    test::for_each(in.size(), [&](auto x, auto y, auto) { CHECK(got[y * 5 + x] == host[y * 5 + 4 - x]); });
}

TEST_CASE("every shape of image is a kernel argument") {
    SKIP_UNLESS_SUPPORTED(Image2DArray<rgba32f>);
    const Queue& queue = test::queue();
    const Buffer<float4> out{test::context(), 4};
    image_kernel("shapes")(queue, 1, Image1D<rgba32f>{queue, 3, test::iota<float>(12)},
                           Image1DArray<rgba32f>{queue, {3, 2}, test::iota<float>(24)},
                           Image2DArray<rgba32f>{queue, {3, 2, 2}, test::iota<float>(48)},
                           Image3D<rgba32f>{queue, {3, 2, 2}, test::iota<float>(48)}, out);
    CHECK(out.read(queue) == std::vector<float4>{{8, 9, 10, 11}, {20, 21, 22, 23}, {44, 45, 46, 47}, {40, 41, 42, 43}});
}

TEST_CASE("a 1D image over a buffer shares its memory") {
    SKIP_UNLESS_SUPPORTED(Image1DBuffer<rgba32f>);
    const Queue& queue = test::queue();
    const Buffer<float> floats{test::context(), 16};
    const Image1DBuffer<rgba32f> image{floats};
    CHECK(image.width() == 4);
    floats.write(queue, test::iota<float>(16));
    const Buffer<float4> out{test::context(), 1};
    image_kernel("fetch")(queue, 1, image, out);
    CHECK(out.read_at(queue, 0) == float4{8, 9, 10, 11});
    image.region(1, 1).write(queue, std::vector<rgba32f>{{-1, -2, -3, -4}});
    CHECK(floats.read_at(queue, 5) == -2);
    image.region(3, 1).fill(queue, {7, 7, 7, 9});
    CHECK(image.read(queue).back() == rgba32f{7, 7, 7, 9});
    CHECK_ERROR(image.copy_to(queue, floats), "over that buffer");
    CHECK_ERROR((Image1DBuffer<rgba32f>{Buffer<float>{test::context(), 6}}), "24 bytes", "16 bytes");
}

TEST_CASE("an image over a buffer or a sub-buffer has that memory, or is refused") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba32f>);
    const Queue& queue = test::queue();
    const std::size_t first = GENERATE(0U, 1U) * slice_alignment<float>(test::context());
    const Buffer<float> floats{test::context(), first + 16};
    Image1DBuffer<rgba32f> image;
    try {
        image = Image1DBuffer<rgba32f>{floats.slice(first, 16).sub_buffer()};
    } catch (const Error& error) {
        CHECK((first != 0 || !Image1DBuffer<rgba32f>::supported(test::context())));
        CHECK(std::string_view{error.what()}.starts_with("cannot create an"));
        return;
    }
    floats.write(queue, test::iota<float>(first + 16, -static_cast<float>(first)));
    const Buffer<float4> out{test::context(), 1};
    image_kernel("fetch")(queue, 1, image, out);
    CHECK(out.read_at(queue, 0) == float4{8, 9, 10, 11});
}

TEST_CASE("a 2D image over a buffer with padded rows") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const std::size_t pitch = detail::query_or<cl_uint>(test::device().native(), 0x104A) * 4;
    SKIP_UNLESS(pitch != 0, "the device has no 2D images over buffers");
    const Buffer padded{test::queue(), test::pixels(2 * pitch)};
    CHECK(Image2D<rgba8>{padded, {3, 2}, pitch}.region({0, 1}, {3, 1}).read(test::queue()) == test::pixels(3, pitch));
}

TEST_CASE("a sampler filters and addresses as its options say") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba32f>);
    const Queue& queue = test::queue();
    const Image2D<rgba32f> image{queue, {2, 1}, std::vector<rgba32f>{{10, 0, 0, 0}, {20, 0, 0, 0}}};
    const Buffer<float4> out{test::context(), 1};
    const auto sample = [&](const SamplerOptions& options, float x) {
        image_kernel("sample")(queue, 1, image, Sampler{test::context(), options}, float2{x, 0.5F}, out);
        return out.read_at(queue, 0).x;
    };
    CHECK(sample({}, 0.9F) == 10);
    CHECK(sample({}, 5.0F) == 20);
    CHECK(sample({.addressing = Addressing::clamp}, 5.0F) == 0);
    CHECK(sample({.filter = Filter::linear}, 1.0F) == Approx(15).margin(0.1));
    CHECK(sample({.addressing = Addressing::repeat, .normalized = true}, 1.25F) == 10);
    CHECK(sample({.addressing = Addressing::mirrored_repeat, .normalized = true}, 1.25F) == 20);
    CHECK_ERROR((Sampler{test::context(), {.addressing = Addressing::repeat}}), "normalized");

    const Sampler made{test::context(), {Filter::linear, Addressing::repeat, true}};
    CHECK(Sampler::retain(made.native()) == made);
    CHECK((std::ostringstream{} << Sampler::retain(made.native())).str() == "Sampler (linear, repeat, normalized)");
}

TEST_CASE("a sampler may be dropped before its kernel runs") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba32f>);
    const Queue queue{test::context()};
    const Image2D<rgba32f> image{queue, {2, 1}, std::vector<rgba32f>{{10, 0, 0, 0}, {20, 0, 0, 0}}};
    const Buffer<float4> out{test::context(), 1};
    const UserEvent gate{test::context()};
    Sampler sampler{test::context()};
    const Sampler observer = Sampler::retain(sampler.native());
    const Event ran = image_kernel("sample")(queue.async(gate), 1, image, sampler, float2{5, 0}, out);
    sampler.reset();
    if (test::runs_on("Portable Computing Language")) // which would otherwise read it after it is freed
        CHECK(observer.info<CL_SAMPLER_REFERENCE_COUNT>() > 1);
    gate.complete();
    ran.wait();
    CHECK(out.read_at(queue, 0).x == 20);
}

TEST_CASE("image arguments are checked for dimension, access and context") {
    NEEDS_SIGNATURES();
    SKIP_UNLESS_SUPPORTED(Image3D<rgba8>);
    const Queue& queue = test::queue();
    const Context context = test::context();
    const Context foreign{test::device()};
    const Kernel mirror = image_kernel("mirror");
    const Kernel sample = image_kernel("sample");
    const Image2D<rgba8> in{queue, {2, 1}, test::pixels(2), {.access = Access::read_only}};
    const Image2D<rgba8> out{context, 2, 1, {.access = Access::write_only}};
    const Buffer<float4> buffer{context, 1};
    CHECK_ERROR(mirror(queue, {2, 1}, Image3D<rgba8>{context, 2, 2, 2}, out), "mirror", "image2d_t in", "image3d_t");
    CHECK_ERROR(mirror(queue, {2, 1}, in, Image2DArray<rgba8>{context, 2, 2, 2}), "image2d_t out", "image2d_array_t");
    CHECK_ERROR(mirror(queue, {2, 1}, in, in), "argument 2", "is read_only");
    CHECK_ERROR(mirror(queue, {2, 1}, out, out), "argument 1", "is write_only");
    CHECK_ERROR(mirror(queue, {2, 1}, buffer, out), "Buffer<float4>", "an Image");
    CHECK_ERROR(mirror(queue, {2, 1}, Image2D<rgba8>{}, out), "argument 1", "Image is empty");
    CHECK_ERROR(mirror(queue, {2, 1}, Image2D<rgba8>{foreign, 2, 1}, out), "argument 1", "context");
    CHECK_ERROR(sample(queue, 1, in, 0, float2{}, buffer), "a Sampler");
    CHECK_ERROR(sample(queue, 1, in, Sampler{foreign}, float2{}, buffer), "argument 2", "context");
    CHECK_ERROR(sample(queue, 1, in, Sampler{context}, float2{}, out), "a Buffer");
    CHECK_ERROR((TypedKernel<Image3D<>, Image2D<>>{mirror}), "image3d_t");
    {
        const auto view = in.map(queue);
        CHECK_ERROR(mirror(queue, {2, 1}, in, out), "mapped");
    }
    mirror(queue, {2, 1}, in, out);
    CHECK(out.read(queue).front() == test::pixels(2).back());
}

TEST_CASE("a 2D image suits a depth parameter by its type") {
    constexpr ArgumentType flat = KernelArgument<Image2D<>>::type;
    CHECK(detail::match(flat, ParameterKind::image, {}, "image2d_depth_t") == detail::Mismatch::none);
    CHECK(detail::match(flat, ParameterKind::image, {}, "image2d_array_depth_t") == detail::Mismatch::type);
}
