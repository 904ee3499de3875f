// Answers that cannot be believed, and how the guesses in their place are marked.

#include "machine.hpp"

#include <cleat/select/measure.hpp>
#include <cleat/select/survey_devices.hpp>

using namespace machine;
using cleat::FlopsConfidence;

TEST_CASE("an absurd count of units gives a marked guess, which loses to the weakest sound device") {
    const Json units = GENERATE(Json(0), Json(9999), Json(0xFFFFFFFFU), Json(nullptr));
    Json odd = GENERATE(nvidia("NVIDIA GeForce RTX 4090", {8, 9}, 128, 2520), rocm_radeon(),
                        gpu("Intel(R) Arc(TM) A770 Graphics", 512, 2400), gpu("Apple M2 Max", 38, 1000),
                        gpu("Mali-G710", 10, 850), gpu("Adreno (TM) 740", 6, 1), gpu("Novelty", 64, 1500),
                        cpu("Processor", 64, 3000));
    odd["CL_DEVICE_MAX_COMPUTE_UNITS"] = units;
    INFO(odd.dump());
    load({platform("One", {odd}), platform("Two", {cpu("Slow", 1, 1000)})});
    const auto ranking = cleat::rank_devices();
    REQUIRE(ranking.size() == 2);
    CHECK(ranking[0].facts.name == "Slow");
    CHECK(ranking[1].flops.guess);
    CHECK(ranking[1].flops.confidence == FlopsConfidence::none);
    CHECK(ranking[1].flops.basis.ends_with("a guess)"));
}

TEST_CASE("an absurd or missing clock is marked, and does not lift a device over a faster one") {
    const Json mhz = GENERATE(Json(0), Json(9999), Json(0xFFFFFFFFU), Json(nullptr));
    const Json odd = nvidia("GeForce GTX 1070", {6, 1}, 15, 0, {{"CL_DEVICE_MAX_CLOCK_FREQUENCY", mhz}});
    load({platform("NVIDIA CUDA", {odd, nvidia("GeForce GTX 1080", {6, 1}, 20, 1733)})});
    CHECK(ranked() == Names{"GeForce GTX 1080", "GeForce GTX 1070"});
    CHECK(cleat::rank_devices().back().flops.guess);
}

TEST_CASE("a score of the user's is not held against a device's absurd answers") {
    load({platform("Platform", {gpu("Sound", 8, 1000), gpu("Odd", 9999, 1000)})});
    CHECK(ranked({.score = [](const cleat::Device& device) { return device.name() == "Odd" ? 2.0 : 1.0; }}) ==
          Names{"Odd", "Sound"});
}

TEST_CASE("a layer's units and clock change nothing") {
    const std::string layer = GENERATE("OpenCLOn12", "clvk");
    const std::string name = GENERATE("NVIDIA GeForce RTX 3060", "Mali-G78", "Apple M1", "Novelty");
    const cleat::FlopsEstimate usual = estimate(gpu(name, 1, 12), layer);
    CHECK(usual.confidence == FlopsConfidence::low);
    CHECK(estimate(gpu(name, 0, 0), layer).fp32 == usual.fp32);
    CHECK(estimate(gpu(name, 60, 2000), layer).fp32 == usual.fp32);
    CHECK(estimate(gpu(name, 9999, 9999), layer).fp32 == usual.fp32);
}

TEST_CASE("a layer's device is known by its product, before its chip's code name or its memory") {
    const auto gflops = [](const char* name, unsigned vendor, unsigned gib) {
        return estimate(layered(name, vendor, gib, false), "clvk").fp32 / 1e9;
    };
    CHECK(gflops("Intel(R) Arc(tm) A380 Graphics (DG2)", 0x8086, 6) ==
          gflops("Intel(R) Arc(TM) A380 Graphics", 0x8086, 6));
    CHECK(gflops("AMD Radeon 660M (RADV REMBRANDT)", 0x1002, 4) <
          gflops("AMD Radeon Graphics (RADV REMBRANDT)", 0x1002, 4));
    CHECK(gflops("NVIDIA RTX 3000 Ada Generation Laptop GPU", 0x10DE, 8) > 2 * gflops("Quadro RTX 3000", 0x10DE, 6));
    CHECK(gflops("AMD Radeon (TM) R7 M440", 0x1002, 4) < 1000); // 320 lanes at 1 GHz
    CHECK(gflops("Quadro M6000 24GB", 0x10DE, 24) < 10000);     // 3072 lanes at 1.1 GHz
}

TEST_CASE("a clock that may be the present one is used, as a guess") {
    const cleat::FlopsEstimate slow = estimate(
        rocm_radeon({{"CL_DEVICE_MAX_CLOCK_FREQUENCY", 1410}, {"CL_DEVICE_HOST_UNIFIED_MEMORY", false}}), "AMD");
    CHECK(slow.fp32 == 60 * 64 * 2 * 1410e6);
    CHECK(slow.confidence == FlopsConfidence::medium);
}

TEST_CASE("measuring makes work for a whole GPU where the count of units is a placeholder") {
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    const auto most_items = [](const char* platform_name, const char* name, unsigned units) {
        load({platform(platform_name, {gpu(name, units, 12)})});
        fake::start_log();
        CHECK(cleat::measured_fp32(cleat::best_device()) > 0);
        return fake::launches().back().global[0];
    };
    const std::size_t whole = most_items("OpenCLOn12", "Card", 1);
    CHECK(whole >= 16 * most_items("Native", "Card", 1));
    CHECK(most_items("rusticl", "zink Vulkan 1.3(Card)", 1) == whole);
    CHECK(most_items("rusticl", "FD650", 9999) == whole);
}

TEST_CASE("a layer's device takes the estimate of its native twin") {
    const Json layer = platform("clvk", {layered("AMD Radeon RX 6800 (RADV NAVI21)", 0x1002, 16, false)});
    load({layer, platform("AMD", {rocm_radeon()})});
    CHECK(ranked() == Names{"gfx1030"});
    const cleat::RankedDevice native = cleat::rank_devices().front();
    const cleat::RankedDevice twin = cleat::rank_devices({.platform = "clvk"}).at(0);
    CHECK(twin.flops.fp32 == native.flops.fp32);
    CHECK(twin.score < native.score);
    CHECK(twin.flops.confidence == FlopsConfidence::medium);

    load({layer, platform("AMD", {rocm_radeon({{"CL_DEVICE_MAX_COMPUTE_UNITS", 0}})})});
    CHECK(ranked() == Names{"AMD Radeon RX 6800 (RADV NAVI21)"});
}

TEST_CASE("the log and the verdict say when the choice rests on a guess, and what to do") {
    const Json card = platform("NVIDIA CUDA", {nvidia("GeForce GTX 1080", {6, 1}, 20, 1733)});
    const auto beside_card = [&](const char* name) {
        load({card, platform("clvk", {layered(name, 0x10DE, 8, false)})});
    };
    const test::LogCapture log;
    SECTION("the winner is a guess") {
        beside_card("NVIDIA GeForce RTX 4080");
        CHECK(cleat::best_device().name() == "NVIDIA GeForce RTX 4080");
        for (const char* part :
             {"the choice of device 1 rests on a guess", "confidence: low", "--measure", "CLEAT_DEVICE"})
            CHECK(log.holds(part));
        CHECK(log.holds(cleat::survey_devices().front().doubt));
        CHECK(cleat::survey_devices().back().doubt.empty());
        CHECK(cleat::survey_devices({.score = [](const cleat::Device&) { return 1.0; }}).front().doubt.empty());
    }
    SECTION("a guess is close behind") {
        beside_card("NVIDIA GeForce RTX 2060");
        CHECK(cleat::best_device().name() == "GeForce GTX 1080");
        CHECK(log.holds("device 0 rests on a guess at the speed of device 1, NVIDIA GeForce RTX 2060"));
    }
    SECTION("a guess is far behind") {
        beside_card("NVIDIA GeForce GT 710");
        CHECK(cleat::survey_devices().front().flops.confidence == FlopsConfidence::high);
        CHECK_FALSE(log.holds("rests on a guess"));
    }
}
