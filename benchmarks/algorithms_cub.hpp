// CUB's algorithms on CUDA's first device, behind an interface that needs no CUDA header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

class Cub {
public:
    /// Throws where CUDA has no device.
    explicit Cub(const std::vector<std::uint32_t>& input);
    Cub(const Cub&) = delete;
    Cub& operator=(const Cub&) = delete;
    ~Cub();

    [[nodiscard]] static std::string description();

    // Each reads the input, writes the output and blocks.
    void reduce();
    void reduce_to_host();
    void scan();
    void sort();

    [[nodiscard]] std::vector<std::uint32_t> output(std::size_t count) const;

private:
    int count_;
    std::uint32_t* in_ = nullptr;
    std::uint32_t* out_ = nullptr;
    void* scratch_ = nullptr;
    std::size_t scratch_bytes_ = 0;
};
