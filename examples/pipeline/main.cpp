// Runs the class in trails.hpp while its frames change size, and plays a user who edits its kernel meanwhile.
#include "trails.hpp"

#include <fstream>
#include <random>

namespace fs = std::filesystem;

namespace {

/// Each save is a second later than the last, which a file's clock can tell apart.
void save(const fs::path& file, const std::string& text) {
    static auto time = fs::file_time_type::clock::now();
    std::ofstream{file} << text << '\n';
    fs::last_write_time(file, time += std::chrono::seconds{1});
}

bool run(const fs::path& folder) {
    save(folder / "gain.h", "#define GAIN 1");
    save(folder / "blend.cl", R"(#include "gain.h"
        kernel void blend(global const float* frame, global float* trail, float keep) {
            size_t i = get_global_id(0);
            trail[i] = keep * trail[i] + GAIN * frame[i];
        })");
    Trails trails{cleat::Queue{cleat::best_device()}, folder / "blend.cl"};

    std::vector<float> expected;
    const auto frame_is_right = [&](std::size_t size, float keep, float gain) {
        auto pending = trails.process(std::vector<float>(size, 8));
        expected.resize(size);
        for (float& pixel : expected)
            pixel = keep * pixel + gain * 8;
        return pending.get() == expected;
    };
    bool right = frame_is_right(100, 0.5F, 1) && frame_is_right(150, 0.5F, 1);
    trails.set_keep(0.25F);
    save(folder / "gain.h", "#define GAIN 3 +* oops");
    right = right && frame_is_right(150, 0.25F, 1);
    save(folder / "gain.h", "#define GAIN 3");
    return right && frame_is_right(64, 0.25F, 3);
}

} // namespace

int main() try {
    const fs::path folder = fs::temp_directory_path() / ("trails-" + std::to_string(std::random_device{}()));
    fs::create_directory(folder);
    const bool right = run(folder);
    fs::remove_all(folder);
    std::cout << (right ? "All four frames are right.\n" : "A frame is wrong.\n");
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "pipeline: " << error.what() << '\n';
    return 1;
}
