// A stage of a video pipeline that blends each frame with those before it. It owns its buffers and its kernel.
#pragma once

#include <cleat/cleat.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>

class Trails {
public:
    /// The file has `kernel void blend(global const float* frame, global float* trail, float keep)`.
    /// Throws if it does not build.
    Trails(cleat::Queue queue, std::filesystem::path file) : queue_{std::move(queue)}, file_{std::move(file)} {
        resize(0);
        set_keep(0.5F);
        watched_[std::filesystem::absolute(file_).parent_path()] = {}; // for an include that is yet to be made
        load();
    }

    void set_keep(float keep) { arguments_.set("keep", keep); }

    /// Starts on a frame of any size, and returns at once.
    cleat::Future<std::vector<float>> process(std::vector<float> pixels) {
        reload_if_changed();
        if (pixels.size() != frame_.size())
            resize(pixels.size());
        const cleat::Event sent = frame_.write(queue_.async(last_), std::move(pixels));
        auto result = trail_.read(queue_.async(blend_(queue_.async(sent), cleat::each(frame_.size()), arguments_)));
        last_ = result.event();
        return result;
    }

private:
    /// The trail keeps as many pixels as fit. Work under way keeps the old buffers until it is done.
    void resize(std::size_t size) {
        const std::size_t kept = trail_ ? std::min(size, trail_.size()) : 0;
        frame_ = cleat::Buffer<float>{queue_.context(), size};
        trail_ = kept != 0 ? trail_.clone(queue_, size) : cleat::Buffer<float>{queue_.context(), size};
        trail_.slice(kept, size - kept).fill(queue_, 0);
        arguments_.set("frame", frame_).set("trail", trail_);
    }

    /// A file that an editor is just replacing has the earliest time.
    static std::filesystem::file_time_type time_of(const std::filesystem::path& file) {
        std::error_code missing;
        return std::filesystem::last_write_time(file, missing);
    }

    void load() {
        for (auto& [file, time] : watched_) // a broken edit is tried once
            time = time_of(file);
        const cleat::Source source = cleat::Source::file(file_);
        for (const std::string& name : source.files()) {
            const std::filesystem::path file{std::u8string{name.begin(), name.end()}};
            watched_.try_emplace(file, time_of(file));
        }
        const cleat::Kernel fresh{cleat::Program{queue_.context(), source}, "blend"};
        fresh(queue_, 0, arguments_); // runs nothing, and throws if the parameters no longer suit
        blend_ = fresh;
    }

    void reload_if_changed() {
        const auto is_changed = [](const auto& entry) { return time_of(entry.first) != entry.second; };
        try {
            if (std::any_of(watched_.begin(), watched_.end(), is_changed))
                load();
        } catch (const cleat::Error& error) {
            std::cerr << "The old kernel stays: " << error.what() << '\n';
        }
    }

    cleat::Queue queue_;
    std::filesystem::path file_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> watched_;
    cleat::Kernel blend_;
    cleat::Buffer<float> frame_, trail_;
    cleat::Arguments arguments_;
    std::optional<cleat::Event> last_;
};
