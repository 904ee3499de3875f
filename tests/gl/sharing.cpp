// The sharing protocol on the fake driver, beside a real OpenGL context.
#include "fake_driver/fake_driver.hpp"
#include "faults/sweep.hpp"
#include "headless.hpp"

#include <cleat/gl/detail/object_state.hpp>

#include <CL/cl_gl.h>

#include <algorithm>
#include <cstring>

namespace {

using namespace cleat;
using Lines = std::vector<std::string>;

constexpr const char* sharing_device = R"({"CL_DEVICE_EXTENSIONS": "cl_khr_gl_sharing"})";

/// The commands and waits in the log.
Lines protocol() {
    Lines lines = fake::call_log();
    std::erase_if(lines,
                  [](const std::string& line) { return !line.starts_with("clEnqueue") && !line.ends_with("Finish"); });
    return lines;
}

/// Puts the object's calls of glFinish in the driver's log.
void log_gl_finish(const gl::Object& object) {
    void (*const noting)() = [] {
        glFinish();
        fake::note("glFinish");
    };
    const_cast<detail::Gl&>(detail::Internals::state(object).gl).finish.address = reinterpret_cast<void*>(noting);
}

} // namespace

TEST_CASE("the context is made on the device that draws, with OpenGL's handles") {
    WITH_OPENGL();
    fake::load(R"({"platforms": [
        {"devices": [{"CL_DEVICE_NAME": "Fast", "CL_DEVICE_MAX_COMPUTE_UNITS": 500}]},
        {"devices": [{"CL_DEVICE_NAME": "Other", "CL_DEVICE_EXTENSIONS": "cl_khr_gl_sharing", "drives_gl": false},
                     {"CL_DEVICE_NAME": "Drawing", "CL_DEVICE_EXTENSIONS": "cl_khr_gl_sharing"}]}]})");
    const Context context = gl::make_context();
    CHECK(context.devices().front().name() == "Drawing");
    CHECK(gl::shares(context));
    const auto property = [](void* value) { return reinterpret_cast<cl_context_properties>(value); };
    CHECK(context.info<CL_CONTEXT_PROPERTIES>() ==
          std::vector<cl_context_properties>{CL_CONTEXT_PLATFORM, property(context.platform().native()),
                                             CL_GL_CONTEXT_KHR, property(eglGetCurrentContext()), CL_EGL_DISPLAY_KHR,
                                             property(eglGetCurrentDisplay()), 0});

    const Context needed = gl::make_context({.name = "Fast"});
    CHECK(needed.devices().front().name() == "Fast");
    CHECK_FALSE(gl::shares(needed));

    const test::Headless another;
    CHECK_FALSE(gl::shares(context));
}

TEST_CASE("sharing goes glFinish, acquire, work, release, wait, and copies nothing") {
    WITH_OPENGL();
    fake::load_device(sharing_device);
    {
        const Workspace cl = gl::make_workspace();
        cl.load(test::gl_test_source);
        const GLuint name = test::gl_buffer(std::vector<int>(2));
        const auto storage = fake::define_gl_buffer(name, 2 * sizeof(int));
        const GLuint texture = test::gl_texture_2d(GL_RGBA8, 4, 2);
        fake::define_gl_texture(texture, 4, 2);
        const gl::Buffer<int> values{cl.context(), name};
        const gl::Image2D<rgba8> picture{cl.context(), texture, {.access = Access::read_only}};
        REQUIRE(values.shared());
        REQUIRE(picture.shared());
        log_gl_finish(values);

        fake::start_log();
        {
            const gl::Scope scope{cl.queue(), values, picture};
            const gl::Scope inner{cl.queue(), values};
            CHECK(picture.image().info<CL_MEM_FLAGS>() == CL_MEM_READ_ONLY);
            values.buffer().fill(cl.queue(), 0x01010101);
            cl.kernel("add")(cl.queue(), 2, values, values);
        }
        CHECK(protocol() == Lines{"glFinish", "clEnqueueAcquireGLObjects", "clEnqueueFillBuffer",
                                  "clEnqueueNDRangeKernel", "clEnqueueReleaseGLObjects", "clFinish"});
        CHECK(std::count(storage.begin(), storage.end(), std::byte{1}) == 8);

        fake::start_log();
        cl.kernel("add")(cl.queue(), 2, values, values);
        CHECK(protocol() == Lines{"glFinish", "clEnqueueAcquireGLObjects", "clEnqueueNDRangeKernel",
                                  "clEnqueueReleaseGLObjects", "clFinish"});
    }
    CHECK(fake::faults().empty());
    CHECK(fake::leaks().empty());
}

TEST_CASE("a failure leaves nothing acquired") {
    WITH_OPENGL();
    fake::load_device(sharing_device);
    const Workspace cl = gl::make_workspace();
    cl.load(test::gl_test_source);
    const GLuint name = test::gl_buffer(std::vector<int>(2));
    fake::define_gl_buffer(name, 2 * sizeof(int));
    const gl::Buffer<int> values{cl.context(), name};
    const std::string call =
        GENERATE("clEnqueueAcquireGLObjects", "clEnqueueNDRangeKernel", "clEnqueueReleaseGLObjects", "clFinish");
    INFO(call);
    fake::fail(call, CL_OUT_OF_RESOURCES, 0, 1);
    CHECK_ERROR(cl.kernel("add")(cl.queue(), 2, values, values), "CL_OUT_OF_RESOURCES");
    CHECK_FALSE(values.acquired());
    cl.kernel("add")(cl.queue(), 2, values, values);
    CHECK(fake::faults().empty());
}

TEST_CASE("where the driver will not share, the same code copies") {
    WITH_OPENGL();
    const std::string obstacle =
        GENERATE("another GPU", "clGetGLContextInfoKHR", "clCreateContext", "clCreateFromGLBuffer");
    INFO(obstacle);
    fake::load_device(sharing_device);
    if (obstacle == "another GPU")
        fake::update_device(R"({"drives_gl": false})");
    else
        fake::fail(obstacle, CL_INVALID_OPERATION, 0, 1);
    const test::LogCapture log;
    const Workspace cl = gl::make_workspace();
    const gl::Buffer<int> values{cl.context(), test::gl_buffer(std::vector{1, 2})};
    CHECK_FALSE(values.shared());
    CHECK(log.holds("will be copied"));
    {
        const gl::Scope scope{cl.queue(), values};
        values.buffer().slice(0, 1).fill(cl.queue(), 5);
    }
    CHECK(test::gl_contents<int>(values.name(), 2) == std::vector{5, 2});
    CHECK(fake::calls("clEnqueueAcquireGLObjects") == 0);
}

TEST_CASE("a texture that the driver shares as BGRA is copied for typed pixels") {
    WITH_OPENGL();
    fake::load_device(sharing_device);
    const Context context = gl::make_context();
    const GLuint name = test::gl_texture_2d(GL_RGBA8, 2, 2);
    fake::define_gl_texture(name, 2, 2, CL_BGRA);
    CHECK_FALSE(gl::Image2D<rgba8>{context, name}.shared());
    const gl::Image2D<> any{context, name};
    CHECK(any.shared());
    CHECK(any.format() == bgra8::format);
}

TEST_CASE("a copy moves only the ways that its options need") {
    WITH_OPENGL();
    fake::load();
    const Workspace cl = gl::make_workspace();
    const GLuint name = test::gl_buffer(std::vector<int>(2));
    const auto transfers = [&](const gl::BufferOptions& options) {
        fake::reset_calls();
        gl::Scope{cl.queue(), gl::Buffer<int>{cl.context(), name, options}}.release();
        return std::vector{fake::calls("clEnqueueWriteBuffer"), fake::calls("clEnqueueReadBuffer")};
    };
    using Counts = std::vector<std::size_t>;
    CHECK(transfers({}) == Counts{1, 1});
    CHECK(transfers({.access = Access::read_only}) == Counts{1, 0});
    CHECK(transfers({.access = Access::write_only, .discard = true}) == Counts{0, 1});
}

TEST_CASE("a launch that waits for OpenGL reports a kernel that failed on the device") {
    WITH_OPENGL();
    fake::load();
    const faults::Bench bench;
    const gl::Buffer<int> values{bench.context, test::gl_buffer(std::vector<int>(2))};
    fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    CHECK_ERROR(bench.add(bench.queue, 2, 1, nullptr, values, 2), "CL_OUT_OF_RESOURCES");
}

TEST_CASE("any call may fail: OpenGL objects, shared or copied") {
    WITH_OPENGL();
    const GLuint name = test::gl_buffer(std::vector<int>(2));
    const GLuint texture = test::gl_texture_2d(GL_RGBA8, 4, 2);
    for (const char* device : {sharing_device, "{}"}) {
        faults::sweep(
            [&](const faults::Bench&) {
                fake::define_gl_buffer(name, 2 * sizeof(int));
                fake::define_gl_texture(texture, 4, 2);
                const Workspace cl = gl::make_workspace();
                cl.load(Program{cl.context(), "kernel void k(global int* to) {}", {.cache = false}});
                const gl::Buffer<int> values{cl.context(), name};
                const gl::Image2D<rgba8> picture{cl.context(), texture};
                gl::Scope scope{cl.queue(), values, picture};
                values.buffer().fill(cl.queue(), 7);
                scope.release();
                cl.kernel("k")(cl.queue(), 2, values);
                const gl::Scope again{cl.queue(), values};
                CHECK_RESULT(values.buffer().read(cl.queue()) == std::vector{7, 7});
            },
            {.description = faults::one_device(device), .repeats = false});
    }
}
