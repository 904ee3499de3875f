// The example of gl::Scope in the reference, which needs OpenGL and so is not in tests/reference.
#include "headless.hpp"
#include "reference/example.hpp"

EXAMPLE("gl::Scope") {
    WITH_OPENGL();
    const cleat::Kernel scale = scale_kernel();
    const GLuint name = test::gl_buffer(std::vector{1, 2, 3});
    // [Scope]
    cleat::gl::Buffer<int> x{context, name}; // an OpenGL buffer that holds 1, 2 and 3
    {
        cleat::gl::Scope scope{queue, x};
        scale(queue, x.size(), x, 10);
        CHECK(x.buffer().read(queue) == std::vector{10, 20, 30});
    } // OpenGL may use the buffer again
    // [Scope]
    CHECK(test::gl_contents<int>(name, 3) == std::vector{10, 20, 30});
}
