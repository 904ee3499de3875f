// The copying path on a real OpenGL context: test::context() never shares.
#include "headless.hpp"

#include <cleat/program/typed_kernel.hpp>

using namespace cleat;
using Ints = std::vector<int>;

TEST_CASE("a kernel changes an OpenGL buffer") {
    WITH_OPENGL(GENERATE(test::Api::desktop, test::Api::embedded));
    const Queue& queue = test::queue();
    const Kernel add = test::gl_kernel("add");
    const gl::Buffer<int> sums{test::context(), test::gl_buffer(Ints{1, 2, 3})};
    const gl::Buffer<int> more{test::context(), test::gl_buffer(Ints{10, 20, 30}), {.access = Access::read_only}};
    CHECK(sums.size() == 3);
    CHECK_FALSE(sums.shared());

    TypedKernel<Buffer<int>, Buffer<int>>{add}(queue, 3, sums, more);
    CHECK(test::gl_contents<int>(sums.name(), 3) == Ints{11, 22, 33});

    const int changed = 100;
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof changed, &changed);
    {
        const gl::Scope scope{queue, sums, more, sums};
        add(queue, 3, sums, more);
        static_cast<void>(add(queue.async(), 2, sums, sums));
        CHECK(sums.acquired());
        CHECK(sums.buffer().read(queue) == Ints{220, 84, 63});
    }
    CHECK_FALSE(sums.acquired());
    add(queue, 1, sums, sums);
    CHECK(test::gl_contents<int>(sums.name(), 3) == Ints{440, 84, 63});
}

TEST_CASE("a workspace from the current OpenGL context works whichever way it goes") {
    WITH_OPENGL();
    const Workspace cl = gl::make_workspace();
    const gl::Buffer<int> values{cl.context(), test::gl_buffer(Ints{1, 2})};
    CHECK(values.shared() == gl::shares(cl.context()));
    gl::Scope scope{cl.queue(), values};
    values.buffer().slice(1, 1).fill(cl.queue(), 7);
    scope.release();
    CHECK(test::gl_contents<int>(values.name(), 2) == Ints{1, 7});
}

TEST_CASE("access flags of an OpenGL buffer") {
    WITH_OPENGL();
    const Queue& queue = test::queue();
    const GLuint name = test::gl_buffer(Ints{1, 2, 3});
    const gl::Buffer<int> output{test::context(), name, {.access = Access::write_only}};
    {
        const gl::Scope scope{queue, output};
        output.buffer().slice(0, 1).fill(queue, 9);
    }
    CHECK(test::gl_contents<int>(name, 3) == Ints{9, 2, 3});
    CHECK_ERROR(test::gl_kernel("add")(queue, 3, Buffer{queue, Ints(3)}, output), "argument 2", "write_only");
    CHECK_FALSE(output.acquired());

    const gl::Buffer<int> input{test::context(), name, {.access = Access::read_only}};
    const gl::Scope scope{queue, input};
    CHECK_ERROR(input.buffer().write(queue, Ints(3)), "host_access");
    CHECK_ERROR((gl::Buffer<int>{test::context(), name, {.access = Access::read_only, .discard = true}}), "discard");
}

TEST_CASE("immutable and empty buffers are copied, and the user's bindings and errors stay") {
    WITH_OPENGL();
    const GLuint first = test::gl_buffer(Ints{});
    const GLuint second = test::gl_buffer(Ints{0});
    const GLuint name = test::gl_buffer(Ints{0});
    Ints values{4, 5};
    glBufferStorage(GL_ARRAY_BUFFER, 2 * sizeof(int), values.data(), 0);
    glBindBuffer(GL_COPY_READ_BUFFER, first);
    glBindBuffer(GL_COPY_WRITE_BUFFER, second);
    glEnable(0);

    const gl::Buffer<int> sealed{test::context(), name};
    const gl::Buffer<int> empty{test::context(), first};
    {
        const gl::Scope scope{test::queue(), std::vector<gl::Object>{sealed, empty}};
        test::gl_kernel("add")(test::queue(), 2, sealed, sealed);
        CHECK(empty.buffer().size() == 0);
    }
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(test::gl_integer(GL_COPY_READ_BUFFER_BINDING) == static_cast<GLint>(first));
    CHECK(test::gl_integer(GL_COPY_WRITE_BUFFER_BINDING) == static_cast<GLint>(second));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, 2 * sizeof(int), values.data());
    CHECK(values == Ints{8, 10});
}

TEST_CASE("with no OpenGL context current there is a clear error") {
    CHECK_ERROR(gl::make_context(), "no OpenGL context is current");
    CHECK_ERROR((gl::Buffer<int>{test::context(), 1}), "no OpenGL context is current");
    CHECK_ERROR(gl::Image2D<rgba8>::create(test::context(), {1, 1}), "no OpenGL context is current");
}

TEST_CASE("an object refuses another OpenGL context, and a release can be tried again") {
    WITH_OPENGL();
    const gl::Buffer<int> values{test::context(), test::gl_buffer(Ints{1})};
    gl::Scope scope{test::queue(), values};
    values.buffer().fill(test::queue(), 2);
    {
        const test::Headless other;
        CHECK_ERROR(scope.release(), "buffer 1", "not current");
    }
    opengl.enter();
    scope.release();
    CHECK(test::gl_contents<int>(values.name(), 1) == Ints{2});
    opengl.leave();
    CHECK_ERROR((gl::Scope{test::queue(), values}), "not current");
}

TEST_CASE("a buffer that is deleted inside a scope costs no other its result") {
    WITH_OPENGL();
    const gl::Buffer<int> first{test::context(), test::gl_buffer(Ints{1})};
    const gl::Buffer<int> last{test::context(), test::gl_buffer(Ints{2})};
    const GLuint doomed = test::gl_buffer(Ints{0});
    const test::LogCapture log;
    {
        const gl::Scope scope{test::queue(), first, gl::Buffer<int>{test::context(), doomed}, last};
        first.buffer().fill(test::queue(), 3);
        last.buffer().fill(test::queue(), 4);
        glDeleteBuffers(1, &doomed);
    }
    CHECK(log.holds("no such buffer"));
    CHECK(test::gl_contents<int>(first.name(), 1) == Ints{3});
    CHECK(test::gl_contents<int>(last.name(), 1) == Ints{4});
}

TEST_CASE("mistakes with OpenGL buffers are errors") {
    WITH_OPENGL();
    const Queue& queue = test::queue();
    const Kernel add = test::gl_kernel("add");
    const GLuint name = test::gl_buffer(Ints{1, 2, 3});
    const gl::Buffer<int> values{test::context(), name};
    CHECK_ERROR((gl::Buffer<int>{test::context(), 99}), "buffer 99", "no such buffer");
    CHECK_ERROR((gl::Buffer<int2>{test::context(), name}), "12 bytes", "8-byte");
    CHECK_ERROR(add(queue, 3, gl::Buffer<float>{test::context(), name}, values), "gl::Buffer<float>", "int*");
    CHECK_ERROR(add(queue, 3, values, gl::Buffer<int>{}), "argument 2", "empty");
    CHECK_ERROR(add(queue.async(), 3, values, values), "argument 1", "gl::Scope");
    CHECK_ERROR(values.buffer(), "gl::Scope");
    CHECK_ERROR((gl::Scope{Queue{test::device()}, values}), "another context");
    {
        const gl::Scope scope{queue, values};
        CHECK_ERROR(add(Queue{test::context()}, 3, values, values), "argument 1", "another queue");
    }
    glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
    CHECK_ERROR((gl::Scope{queue, values}), "mapped");
    glUnmapBuffer(GL_ARRAY_BUFFER);
    add(queue, 3, values, values);
    CHECK(test::gl_contents<int>(name, 3) == Ints{2, 4, 6});

    glBufferData(GL_ARRAY_BUFFER, 4, nullptr, GL_DYNAMIC_DRAW);
    CHECK_ERROR((gl::Scope{queue, values}), "had 12 bytes", "has 4");
    glDeleteBuffers(1, &name);
    CHECK_ERROR((gl::Scope{queue, values}), "no such buffer");
}
