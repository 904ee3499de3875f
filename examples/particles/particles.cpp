// A kernel moves stars in an OpenGL vertex buffer, and OpenGL draws them. Usage: particles [OUTPUT.png]
#include "canvas.hpp"

#include <cleat/gl.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <cmath>
#include <complex>
#include <cstdio>
#include <random>

namespace {

constexpr int count = 40'000;
constexpr int side = 512;
constexpr int frames = 10;
constexpr int steps_per_frame = 20;
constexpr float dt = 0.01F;
constexpr float core = 0.1F;

// Far from the core, every star circles at a speed of about 1, so a straight bar winds into a spiral.
constexpr const char* source = R"(
    kernel void advance(global float4* stars, float dt, float core) {
        float4 star = stars[get_global_id(0)];
        star.xy += star.zw * dt / 2;
        star.zw -= star.xy * dt / (dot(star.xy, star.xy) + core * core);
        star.xy += star.zw * dt / 2;
        stars[get_global_id(0)] = star;
    })";

std::vector<cleat::float4> bar_of_stars() {
    std::mt19937 random{1};
    std::uniform_real_distribution along{-0.88F, 0.88F};
    std::normal_distribution across{0.0F, 0.07F};
    std::vector<cleat::float4> stars(count);
    for (cleat::float4& star : stars) {
        const float x = along(random);
        const float y = across(random);
        const float turn = 1 / std::sqrt(x * x + y * y + core * core);
        star = {x, y, -y * turn, x * turn};
    }
    return stars;
}

std::complex<double> final_place_on_host(const cleat::float4& star) {
    std::complex<double> place{star.x, star.y};
    std::complex<double> velocity{star.z, star.w};
    for (int step = 0; step < frames * steps_per_frame; ++step) {
        place += velocity * (dt / 2.0);
        velocity -= place * (dt / (std::norm(place) + core * core));
        place += velocity * (dt / 2.0);
    }
    return place;
}

/// Whether the pixel that holds this place, or one beside it, is lit.
bool lit_near(const std::vector<cleat::rgba8>& picture, std::complex<double> place) {
    const auto column = static_cast<std::size_t>((place.real() + 1) / 2 * side);
    const auto row = static_cast<std::size_t>((place.imag() + 1) / 2 * side);
    for (std::size_t y = row - 1; y <= row + 1; ++y)
        for (std::size_t x = column - 1; x <= column + 1; ++x)
            if (picture.at(y * side + x).g != 0)
                return true;
    return false;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 2 || (argc > 1 && argv[1][0] == '-'))
        throw std::runtime_error{"usage: particles [OUTPUT.png]"};
    const std::string output = argc > 1 ? argv[1] : "particles.png";
    if (!open_context()) {
        std::puts("skipped: EGL gives no OpenGL 3.3 context without a window");
        return 77;
    }
    const std::vector<cleat::float4> start = bar_of_stars();
    constexpr GLsizeiptr bytes = count * sizeof(cleat::float4);
    GLuint vertices = 0;
    glGenBuffers(1, &vertices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBufferData(GL_ARRAY_BUFFER, bytes, start.data(), GL_DYNAMIC_DRAW);
    prepare_canvas(side);

    const cleat::Workspace cl = cleat::gl::make_workspace();
    cl.load(source);
    const cleat::gl::Buffer<cleat::float4> stars{cl.context(), vertices};
    for (int frame = 0; frame < frames; ++frame) {
        {
            const cleat::gl::Scope scope{cl.queue(), stars};
            for (int step = 0; step < steps_per_frame; ++step)
                cl.kernel("advance")(cl.queue(), stars.size(), stars, dt, core);
        }
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, count);
    }

    std::vector<cleat::rgba8> picture(side * side);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
    if (!stbi_write_png(output.c_str(), side, side, 4, picture.data(), 0))
        throw std::runtime_error{"cannot write " + output};

    std::vector<cleat::float4> end(count);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, bytes, end.data());
    int wrong = 0;
    for (std::size_t i = 0; i < count; i += 40) {
        const std::complex<double> place = final_place_on_host(start[i]);
        const bool right = std::abs(place - std::complex<double>{end[i].x, end[i].y}) < 1e-3;
        wrong += right && lit_near(picture, place) ? 0 : 1;
    }
    std::printf("moved %d stars on %s (%s OpenGL) and drew them to %s: %d wrong\n", count, cl.device().name().c_str(),
                stars.shared() ? "shared with" : "copied to and from", output.c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "particles: %s\n", error.what());
    return 1;
}
