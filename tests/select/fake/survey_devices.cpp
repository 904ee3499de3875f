// The verdict on every device.

#include "machine.hpp"

#include <cleat/select/survey_devices.hpp>

using namespace machine;

TEST_CASE("a survey lists the ranking, and then the rejected devices with their reasons") {
    const Json card = nvidia("GeForce GTX 1080", {6, 1}, 20, 1733);
    load({platform("First", {cpu("Processor", 8, 3000), gpu("Small", 1, 1000)}), platform("NVIDIA CUDA", {card}),
          platform("NVIDIA CUDA", {card})});
    const cleat::Requirements need{.type = cleat::DeviceType::gpu};
    const std::vector<cleat::DeviceVerdict> verdicts = cleat::survey_devices(need);
    const std::vector<cleat::RankedDevice> ranking = cleat::rank_devices(need);
    REQUIRE(verdicts.size() == 4);
    REQUIRE(ranking.size() == 2);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        const bool suits = i < ranking.size();
        CHECK(verdicts[i].device == cleat::devices().at(verdicts[i].index));
        CHECK(verdicts[i].accepted == suits);
        CHECK(verdicts[i].reason.empty() == suits);
        CHECK(verdicts[i].rank == (suits ? i + 1 : 0));
        CHECK((!suits || (verdicts[i].device == ranking[i].device && verdicts[i].score == ranking[i].score)));
    }
    CHECK(verdicts[2].reason == "its type is cpu, not gpu");
    CHECK(verdicts[3].reason == "it is the same hardware as device 2");
}

TEST_CASE("a survey that accepts nothing is no error") {
    load({});
    CHECK(cleat::survey_devices().empty());
    load({platform("Platform", {gpu("Card", 8, 1000)})});
    const test::ScopedVariable choice{"CLEAT_DEVICE", "absent"};
    CHECK(cleat::survey_devices().at(0).reason == "it does not match CLEAT_DEVICE=absent");
}
