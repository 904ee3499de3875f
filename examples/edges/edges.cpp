// Blurs a picture, then finds its edges. Usage: edges [INPUT [OUTPUT.png]] INPUT is a PNG or a JPEG, taken as its
// pixels are stored; with none, a made-up picture is used.
#include <cleat/cleat.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

constexpr const char* source = R"(
    constant sampler_t inside = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    constant float binomial[] = {1, 4, 6, 4, 1};

    kernel void blur(read_only image2d_t in, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        float3 sum = 0;
        for (int y = -2; y <= 2; ++y) {
            for (int x = -2; x <= 2; ++x) {
                float4 pixel = read_imagef(in, inside, at + (int2)(x, y));
                sum += pixel.xyz * pixel.w * binomial[x + 2] * binomial[y + 2];  // what is transparent is black
            }
        }
        write_imagef(out, at, (float4)(sum / 256, 1));
    }

    kernel void sobel(read_only image2d_t in, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        float3 across = 0, down = 0;
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                float3 colour = read_imagef(in, inside, at + (int2)(x, y)).xyz;
                across += colour * (float)(x * (2 - y * y));
                down += colour * (float)(y * (2 - x * x));
            }
        }
        write_imagef(out, at, (float4)(sqrt(across * across + down * down), 1));
    })";

/// Rows of red, green, blue and alpha bytes.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;

    [[nodiscard]] double at(int x, int y, int channel) const {
        const int index = 4 * (std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)) + channel;
        return bytes[static_cast<std::size_t>(index)];
    }
};

Picture load(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"), std::fclose};
    if (!file)
        throw std::system_error{errno, std::generic_category(), "cannot read " + path};
    Picture picture;
    if (!stbi_info_from_file(file.get(), &picture.width, &picture.height, nullptr))
        throw std::runtime_error{path + " is not a PNG or JPEG picture, or its header is damaged"};
    if (1.0 * picture.width * picture.height > 100e6)
        throw std::runtime_error{path + " has more than the 100 million pixels that this program takes"};
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes{
        stbi_load_from_file(file.get(), &picture.width, &picture.height, nullptr, 4), stbi_image_free};
    if (!bytes)
        throw std::runtime_error{path + " is damaged or cut short"};
    picture.bytes.assign(bytes.get(), bytes.get() + 4 * picture.width * picture.height);
    return picture;
}

void save(const Picture& picture, const std::string& path) {
    std::ofstream file{path, std::ios::binary};
    const auto put = [](void* to, void* data, int size) {
        static_cast<std::ofstream*>(to)->write(static_cast<char*>(data), size);
    };
    if (!stbi_write_png_to_func(put, &file, picture.width, picture.height, 4, picture.bytes.data(), 0) || !file.flush())
        throw std::runtime_error{"cannot write " + path};
}

/// Rings over a chequerboard.
Picture made_up() {
    Picture picture{320, 200, {}};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const std::uint8_t ring = static_cast<int>(std::hypot(x - 160, y - 100)) / 24 % 2 != 0 ? 240 : 20;
            const std::uint8_t square = (x / 40 + y / 40) % 2 != 0 ? 200 : 60;
            picture.bytes.insert(picture.bytes.end(), {ring, static_cast<std::uint8_t>(y), square, 255});
        }
    }
    return picture;
}

/// Repeats both filters on the host, on a grid of about 64 by 64 pixels.
int count_wrong(const Picture& input, const Picture& blurred, const Picture& edges) {
    constexpr double binomial[] = {1, 4, 6, 4, 1};
    int wrong = 0;
    for (int y = 0; y < input.height; y += input.height / 64 + 1) {
        for (int x = 0; x < input.width; x += input.width / 64 + 1) {
            for (int channel = 0; channel < 3; ++channel) {
                double blur = 0;
                for (int j = 0; j < 5; ++j)
                    for (int i = 0; i < 5; ++i)
                        blur += binomial[i] * binomial[j] / 256 * input.at(x + i - 2, y + j - 2, channel) *
                                input.at(x + i - 2, y + j - 2, 3) / 255;
                const auto b = [&](int i, int j) { return blurred.at(x + i, y + j, channel); };
                const double across = b(1, -1) + 2 * b(1, 0) + b(1, 1) - b(-1, -1) - 2 * b(-1, 0) - b(-1, 1);
                const double down = b(-1, 1) + 2 * b(0, 1) + b(1, 1) - b(-1, -1) - 2 * b(0, -1) - b(1, -1);
                wrong += std::abs(blur - b(0, 0)) > 1 ||
                         std::abs(std::min(std::hypot(across, down), 255.0) - edges.at(x, y, channel)) > 1;
            }
        }
    }
    return wrong;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 3 || (argc > 1 && argv[1][0] == '-'))
        throw std::runtime_error{"usage: edges [INPUT.png|INPUT.jpg [OUTPUT.png]]"};
    const std::string output = argc > 2 ? argv[2] : "edges.png";
    const Picture input = argc > 1 ? load(argv[1]) : made_up();
    if (std::error_code absent; argc > 1 && std::filesystem::equivalent(argv[1], output, absent))
        throw std::runtime_error{"writing " + output + " would overwrite the input: name another output"};

    const cleat::Workspace cl{{.images = true}};
    cl.load(source);
    const cleat::Image2D<cleat::rgba8> picture{cl.queue(), {input.width, input.height}, input.bytes};
    const cleat::Image2D<cleat::rgba8> soft{cl.context(), picture.size()};
    cl.kernel("blur")(cl.queue(), cleat::each(picture.size()), picture, soft);
    cl.kernel("sobel")(cl.queue(), cleat::each(picture.size()), soft, picture);

    Picture blurred = input;
    Picture edges = input;
    soft.read(cl.queue(), blurred.bytes);
    picture.read(cl.queue(), edges.bytes);
    save(edges, output);

    const int wrong = count_wrong(input, blurred, edges);
    std::printf("wrote the edges of %dx%d pixels to %s, on %s: %d wrong\n", input.width, input.height, output.c_str(),
                cl.device().name().c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "edges: %s\n", error.what());
    return 1;
}
