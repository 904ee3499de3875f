// What real drivers report, and the right outcome of each.

#include "machine.hpp"

#include <cleat/select/report.hpp>

using namespace machine;

TEST_CASE("a name is trimmed of blanks and NULs") {
    load({platform("Platform", {gpu(std::string{"   Padded GPU\0\0\0", 16}, 8, 1000)})});
    CHECK(ranked() == Names{"Padded GPU"});
    CHECK(cleat::best_device().name() == "Padded GPU");
}

TEST_CASE("with no driver there are no platforms, and best_device says how to get one") {
    load({});
    CHECK(cleat::platforms().empty());
    CHECK(cleat::rank_devices().empty());
    CHECK_ERROR(cleat::best_device(), "no OpenCL device", "Install", "PoCL", "CL_DEVICE_NOT_FOUND");
}

TEST_CASE("an empty or broken platform is logged, and the others work") {
    load({platform("Hollow", {}), Json{{"error", CL_OUT_OF_HOST_MEMORY}}, platform("Sound", {gpu("Works", 8, 1000)})});
    const test::LogCapture log;
    CHECK(ranked() == Names{"Works"});
    CHECK(log.holds("\"Hollow\" is skipped"));
    CHECK(log.holds("CL_OUT_OF_HOST_MEMORY"));
}

TEST_CASE("a clock of 0 or 1 MHz gives way to a stated typical one") {
    const unsigned mhz = GENERATE(0U, 1U);
    const cleat::FlopsEstimate peak = estimate(cpu("Processor", 8, mhz));
    CHECK(peak.fp32 == 8 * 8 * 2 * 2500e6);
    CHECK(peak.guess);
    CHECK(peak.basis.find("2500 MHz") != std::string::npos);
    CHECK(peak.basis.find("typical clock") != std::string::npos);
}

TEST_CASE("a Radeon that reports its idle clock still beats an Iris Pro") {
    const std::string radeon = GENERATE("AMD Radeon RX 560 Compute Engine", "Baffin", "gfx803");
    load({platform("Apple", {gpu("Iris Pro", 40, 1150, {{"CL_DEVICE_VENDOR", "Intel"}}),
                             gpu(radeon, 16, 300, {{"CL_DEVICE_VENDOR", "AMD"}})})});
    CHECK(ranked() == Names{radeon, "Iris Pro"});
    CHECK(cleat::rank_devices().front().flops.guess);
}

TEST_CASE("a driver registered twice gives each card once, and identical cards stay two") {
    const Json card = nvidia("GeForce GTX 1080", {6, 1}, 20, 1733);
    load({platform("NVIDIA CUDA", {card}), platform("NVIDIA CUDA", {card})});
    CHECK(ranked().size() == 1);
    load({platform("NVIDIA CUDA", {card, card})});
    CHECK(ranked().size() == 2);
    load({platform("NVIDIA CUDA", {card, card}), platform("NVIDIA CUDA", {card, card})});
    CHECK(ranked().size() == 2);
    const cleat::Device one = cleat::devices().front();
    CHECK(cleat::rank_devices({one, one}).size() == 1);
}

TEST_CASE("two drivers of one card give one entry, the better driver's") {
    const std::string mesa_name = "AMD Radeon RX 6800 (radeonsi, navi21, LLVM 17)";
    SECTION("by PCI address") {
        std::vector<int> topology(24);
        topology[0] = 1;
        topology[21] = 3;
        const auto mesa = [](unsigned bus) {
            return gpu(
                "AMD Radeon Graphics (navi21)", 60, 2105,
                {{"CL_DEVICE_EXTENSIONS", "cl_khr_pci_bus_info"}, {"CL_DEVICE_PCI_BUS_INFO_KHR", {0, bus, 0, 0}}});
        };
        const Json rocm = platform("AMD", {rocm_radeon({{"CL_DEVICE_TOPOLOGY_AMD", topology}})});
        load({platform("rusticl", {mesa(3)}), rocm});
        CHECK(ranked() == Names{"gfx1030"});
        load({platform("rusticl", {mesa(4)}), rocm});
        CHECK(ranked().size() == 2);
    }
    SECTION("by UUID") {
        const auto card = [](const char* name, int id) {
            return nvidia(name, {7, 0}, 80, 1530, {{"CL_DEVICE_UUID_KHR", std::vector<int>(16, id)}});
        };
        load({platform("Portable Computing Language", {card("Other name", 1)}), platform("CUDA", {card("V100", 1)})});
        CHECK(ranked() == Names{"V100"});
        load({platform("CUDA", {card("V100", 1)}), platform("CUDA", {card("V100", 2)})});
        CHECK(ranked().size() == 2);
    }
    SECTION("by name, where there is no identifier") {
        load({platform("rusticl", {gpu(mesa_name, 60, 2105)}), platform("AMD", {rocm_radeon()})});
        CHECK(ranked() == Names{"gfx1030"});
        CHECK(ranked({.platform = "rusticl"}) == Names{mesa_name});
        load(
            {platform("rusticl", {gpu("AMD Radeon RX 6800 XT (navi21)", 72, 2250)}), platform("AMD", {rocm_radeon()})});
        CHECK(ranked().size() == 2);
    }
    SECTION("a processor") {
        load({platform("Portable Computing Language", {cpu("cpu-skylake-avx512-Intel(R) Xeon(R) W-2295", 36, 4600)}),
              platform("Intel(R) OpenCL", {cpu("Intel(R) Xeon(R) W-2295", 36, 3000)})});
        CHECK(ranked() == Names{"Intel(R) Xeon(R) W-2295"});
    }
}

TEST_CASE("native hardware goes before layers, software rasterisers and simulators") {
    const std::string layer = GENERATE("OpenCLOn12", "clvk");
    load({platform("Oclgrind", {gpu("Oclgrind Simulator", 9000, 3000)}),
          platform("rusticl", {gpu("llvmpipe (LLVM 15.0.6, 256 bits)", 9000, 3000)}),
          platform(layer, {gpu("GeForce GT 710", 9000, 3000), gpu("Layered only", 9000, 3000)}),
          platform("NVIDIA CUDA", {nvidia("GeForce GT 710", {3, 5}, 1, 954)})});
    CHECK(ranked() ==
          Names{"GeForce GT 710", "Layered only", "llvmpipe (LLVM 15.0.6, 256 bits)", "Oclgrind Simulator"});
    CHECK(cleat::best_device().platform().name() == "NVIDIA CUDA");
}

TEST_CASE("ROCm's gfx1030 counts pairs of CUs, and is shown under its board's name") {
    CHECK(estimate(rocm_radeon()).fp32 == Approx(16.17e12).epsilon(0.01));
    CHECK(ranked({.name = "rx 6800"}) == Names{"gfx1030"});
    CHECK(cleat::report(cleat::best_device()).starts_with("AMD Radeon RX 6800 (gfx1030)\n"));
    CHECK_ERROR(cleat::best_device({.type = cleat::DeviceType::cpu}), "AMD Radeon RX 6800 (gfx1030)");
}

TEST_CASE("Apple's vendor id for an AMD GPU is recognised") {
    const Json card =
        gpu("Compute Engine", 32, 850, {{"CL_DEVICE_VENDOR_ID", 0x1021c00}, {"CL_DEVICE_VENDOR", nullptr}});
    CHECK(estimate(card, "Apple").fp32 == 32 * 64 * 2 * 850e6);
}

TEST_CASE("a listed vendor query that fails or gives 0 leaves the next best estimate") {
    const Json answer = GENERATE(Json(nullptr), Json(0));
    CHECK(estimate(rocm_radeon({{"CL_DEVICE_SIMD_WIDTH_AMD", answer}})).fp32 == 30 * 128 * 2 * 2105e6);
    const cleat::FlopsEstimate geforce =
        estimate(nvidia("GeForce GTX 1080", {6, 1}, 20, 1733, {{"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", answer}}));
    CHECK(geforce.fp32 == 20 * 128 * 2 * 1733e6);
    CHECK(geforce.guess);
    const Json arc =
        gpu("Intel(R) Arc(TM) B580 Graphics", 160, 2850,
            {{"CL_DEVICE_EXTENSIONS", "cl_intel_device_attribute_query"}, {"CL_DEVICE_IP_VERSION_INTEL", answer}});
    CHECK(estimate(arc).fp32 == 160 * 16 * 2 * 2850e6);
}

TEST_CASE("a device with several type bits is matched by any, and ranked as what it is") {
    Json processor = cpu("Processor", 16, 3000);
    processor["CL_DEVICE_TYPE"] = "cpu|gpu|accelerator|default";
    load({platform("Platform", {processor, nvidia("Card", {6, 1}, 2, 1000, {{"CL_DEVICE_TYPE", "gpu|default"}})})});
    CHECK(ranked({.type = cleat::DeviceType::gpu}) == Names{"Card", "Processor"});
    CHECK(ranked({.type = cleat::DeviceType::accelerator}) == Names{"Processor"});
    CHECK(cleat::rank_devices().back().flops.basis.find("CPU") != std::string::npos);
}

TEST_CASE("an extension's name must match whole") {
    load({platform("Platform", {gpu("Card", 8, 1000, {{"CL_DEVICE_EXTENSIONS", "cl_khr_subgroups_extended cl_x"}})})});
    CHECK(ranked({.extensions = {"cl_khr_subgroups"}}).empty());
    CHECK(ranked({.extensions = {"subgroups_extended"}}).empty());
    CHECK(ranked({.extensions = {"cl_khr_subgroups_extended", "cl_x"}}).size() == 1);
}

TEST_CASE("each requirement is decided by the version that governs it") {
    Json old_platform = platform("Old", {gpu("Held back", 8, 1000, {{"CL_DEVICE_VERSION", "OpenCL 2.0 X"}})});
    old_platform["CL_PLATFORM_VERSION"] = "OpenCL 1.2 X";
    load({old_platform,
          platform("New", {gpu("C 1.2", 4, 1000),
                           gpu("C 2.0", 2, 1000,
                               {{"CL_DEVICE_VERSION", "OpenCL 2.0 X"}, {"CL_DEVICE_OPENCL_C_VERSION", "OpenCL C 2.0"}}),
                           gpu("Ancient", 99, 1000, {{"CL_DEVICE_VERSION", "OpenCL 1.1 X"}})})});
    CHECK(ranked() == Names{"Held back", "C 1.2", "C 2.0"});
    CHECK(ranked({.min_version = {2, 0}}) == Names{"C 1.2", "C 2.0"});
    CHECK(ranked({.min_version = {3, 0}}) == Names{"C 1.2"});
    CHECK(ranked({.min_c_version = {2, 0}}) == Names{"C 2.0"});
}

TEST_CASE("a device that answers nothing but its type is still ranked and reported") {
    load({platform("Platform", {Json{{"defaults", false}, {"CL_DEVICE_TYPE", "gpu"}}})});
    CHECK(cleat::estimate_flops(cleat::best_device()).guess);
    CHECK(cleat::report(cleat::best_device()).find("unknown architecture") != std::string::npos);
}
