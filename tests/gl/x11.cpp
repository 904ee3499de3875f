// The copying path through GLX. Run it on a desktop, or under xvfb-run.
#include "headless.hpp"

#include <cleat/gl/detail/current.hpp>

// What <GL/glx.h> would declare; it cannot follow <GL/glcorearb.h>.
#include <X11/Xlib.h>
extern "C" {
void** glXChooseFBConfig(Display*, int, const int*, int*);
void* glXCreateNewContext(Display*, void*, int, void*, int);
int glXMakeContextCurrent(Display*, XID, XID, void*);
void glXDestroyContext(Display*, void*);
}

TEST_CASE("a GLX context is found and its buffer copied") {
    const std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
    SKIP_UNLESS(display, "there is no X display");
    int count = 0;
    const std::unique_ptr<void*, int (*)(void*)> configs{
        glXChooseFBConfig(display.get(), DefaultScreen(display.get()), nullptr, &count), XFree};
    SKIP_UNLESS(count > 0, "the X server has no GLX");
    constexpr int rgba_type = 0x8014;
    void* const context = glXCreateNewContext(display.get(), *configs, rgba_type, nullptr, True);
    REQUIRE(glXMakeContextCurrent(display.get(), None, None, context));
    {
        const cleat::detail::GlContext found = cleat::detail::GlContext::current();
        CHECK(found.properties().at(0).value == reinterpret_cast<cl_context_properties>(context));
        CHECK(found.properties().at(1).value == reinterpret_cast<cl_context_properties>(display.get()));
        const cleat::gl::Buffer<int> values{test::context(), test::gl_buffer(std::vector{1, 2})};
        test::gl_kernel("add")(test::queue(), 2, values, values);
        CHECK(test::gl_contents<int>(values.name(), 2) == std::vector{2, 4});
    }
    glXMakeContextCurrent(display.get(), None, None, nullptr);
    glXDestroyContext(display.get(), context);
}
