// The value that tune reports is the value that the kernel has.
#include "support/test.hpp"

#include <cleat/cleat.hpp>
#include <cleat/tune.hpp>

namespace {

/// Tunes WORK over 1 and 2, for a kernel that stores `value` and stands between the two texts.
void tune_stored(const std::string& before, const std::string& value, const std::string& after = "",
                 const std::string& flags = "") {
    const cleat::Buffer<int> x{test::context(), 1};
    const auto work = [&](const cleat::Queue& timed, const cleat::Variant& variant) {
        cleat::Kernel{variant.program(), "put"}(timed, 1, x);
    };
    const cleat::Source source =
        cleat::Source{"#include \"before.h\"\nkernel void put(global int* x) { *x = " + value + "; }\n" + after}.header(
            "before.h", before);
    const cleat::Variant best = cleat::tune(test::queue(), source, {{"WORK", {1, 2}}}, work, {.flags = flags});
    work(test::queue(), best);
    CHECK(x.read_at(test::queue(), 0) == best["WORK"]);
}

} // namespace

TEST_CASE("tune refuses a name whose value the source never uses") {
    for (const char* before : {"", "// WORK", "#define WORK 4", "#ifndef WORK\n#define WORK 4\n#endif",
                               "#ifdef WORK\n#endif", "#if defined(WORK)\n#endif", "constant int WORKS = 1;"}) {
        CAPTURE(before);
        CHECK_ERROR(tune_stored(before, "4"), "never uses", "\"WORK\"", "host_only");
    }
}

TEST_CASE("tune refuses a name that the source redefines") {
    CHECK_ERROR(tune_stored("#define WORK 4", "WORK"), "the source redefines: WORK");
    CHECK_ERROR(tune_stored("#ifdef CLK_LOCAL_MEM_FENCE\n#undef WORK\n#define WORK 1\n#endif", "WORK"),
                "the source redefines: WORK");
    CHECK_ERROR(tune_stored("#define WORK 4", "WORK", "#undef WORK"), "the source redefines: WORK");
    CHECK_ERROR(tune_stored("#undef WORK\nenum { WORK = 4 };", "WORK"), "the source redefines: WORK");
}

TEST_CASE("tune takes a name with a default, and one that only a macro uses") {
    tune_stored("#ifndef WORK\n#define WORK 4\n#endif", "WORK", "#undef WORK");
    tune_stored("#ifndef WORK\n#define OTHER 1\n#define WORK 4\n#endif", "WORK", "#undef WORK");
    tune_stored("#define OF(end) WO##end", "OF(RK)");
    tune_stored("", "OTHER", "", "-DOTHER=WORK");
}
