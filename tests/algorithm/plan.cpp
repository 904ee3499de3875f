#include "algorithm/rigs.hpp"

using cleat::detail::Family;
using cleat::detail::Strategy;

TEST_CASE("a tiling fits the device's groups and local memory") {
    for (const std::size_t max_group : {1U, 16U, 32U, 100U, 256U, 1024U}) {
        for (const std::uint64_t local_memory : {1024U, 16384U, 32768U, 49152U}) {
            for (std::size_t row = 0; row < cleat::detail::portable_sizes.size(); ++row) {
                const auto family = static_cast<Family>(row);
                for (const std::size_t element : {1U, 4U, 8U, 32U}) {
                    CAPTURE(max_group, local_memory, family, element);
                    const cleat::detail::AlgorithmConfig config{Strategy::gpu, 8, max_group, local_memory};
                    const cleat::detail::ElementSizes sizes{element, element, element};
                    const cleat::detail::Tiling tiling = tiling_for(config, max_group, family, sizes);
                    const bool on_cpu = tiling.strategy == Strategy::cpu;
                    CHECK(tiling.group <= max_group);
                    CHECK(on_cpu == (tiling.group == 1));
                    CHECK((on_cpu ||
                           (local_bytes(family, tiling, sizes) < local_memory && tiling.items % tiling.run == 0 &&
                            (tiling.items <= 32 || family == Family::scan) && tiling.digits() <= tiling.group)));
                    if (max_group >= 32 && local_memory >= 32768)
                        CHECK_FALSE(on_cpu);
                }
            }
        }
    }
}

TEST_CASE("chunks are whole tiles that cover the input, and none is empty or too long to count in 32 bits") {
    const cleat::detail::Tiling tiling{.group = 64, .items = 3, .max_groups = 5};
    CHECK(chunks_for(tiling, 0).count == 0);
    for (const std::size_t n : {std::size_t{1}, std::size_t{192}, std::size_t{961}, SIZE_MAX / 4}) {
        const cleat::detail::Chunks chunks = chunks_for(tiling, n);
        CHECK(chunks.length % 192 == 0);
        CHECK(chunks.length < 0x8000'0000U);
        CHECK((chunks.count - 1) * chunks.length < n);
        CHECK(chunks.count * chunks.length >= n);
    }
}

TEST_CASE("a device gets the strategy of its kind") {
    const Strategy strategy = test::algorithm_config_of(test::queue()).strategy;
    CHECK((strategy == Strategy::cpu) == (!test::device().is(cleat::DeviceType::gpu) && !test::early_rusticl()));
    CHECK((strategy == Strategy::nvidia) == test::runs_on("NVIDIA"));
    CHECK((test::algorithm_config_of(test::queue()).chain_block != 0) == test::runs_on("NVIDIA"));
}
