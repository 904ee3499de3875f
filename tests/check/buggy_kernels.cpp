#include "checked.hpp"

namespace {

constexpr int width = 7, height = 43, cells = width * height;

struct Bug {
    std::string name;
    cleat::Range range;
    std::string body; ///< It sees the buffers `in` and `out`, their `w`, `h` and `n`, and the ids `x`, `y` and `z`.
    int element;
    std::string argument = "2 (global float* out)";
};

std::vector<Bug> usual_bugs() {
    const cleat::Range rounded = cleat::Range{cells}.group(16).round_up();
    return {
        {"no_bound", rounded, "out[x] = 2 * in[x];", cells},
        {"no_bound_on_a_copy", rounded, "out[x] = in[x];", cells},
        {"no_bound_on_a_sum", rounded, "out[x] += w - 7;", cells},
        {"bound_is_inclusive", rounded, "if (x <= n) out[x] = 0;", cells},
        {"loop_is_inclusive", height, "for (int k = 0; k <= w; ++k) out[x * w + k] = 1;", cells},
        {"bound_on_one_axis", cleat::Range{width, height}.group(4, 4).round_up(), "if (x < w) out[y * w + x] = 1;",
         cells},
        {"swapped_in_the_index", {width, height}, "out[y * h + x] = 1;", cells},
        {"swapped_in_the_range", {height, width + height}, "if (x < w) out[y * w + x] = 1;", cells},
        {"halo_below", {width, height}, "out[(y + 1) * w + x] = in[y * w + x];", cells},
        {"halo_above", {width, height}, "out[(y - 1) * w + x] = in[y * w + x];", -width},
        {"left_neighbour", cells, "out[x - 1] = in[x];", -1},
        {"float4_tail", (cells + 3) / 4, "((global float4*)out)[x] = 1;", cells},
        {"unrolled_tail", (cells + 7) / 8, "for (int k = 0; k < 8; ++k) out[8 * x + k] = k;", cells},
        {"wrong_stride", cells, "out[2 * x] = 1;", cells + 1},
        {"padded_pitch", {width, height}, "out[y * 8 + x] = 1;", cells},
        {"bytes_for_elements", cells, "out[x * sizeof(float)] = 1;", cells + 3},
        {"wider_type", cells, "((global float2*)out)[x] = 1;", cells},
        {"counts_from_one", cleat::Range{cells}.offset(1), "out[x] = 1;", cells},
        {"reversed_by_one", cells, "out[n - x] = in[x];", cells},
        {"tests_after_the_step", 64, "for (int k = x; k < n;) out[k += 64] = 1;", cells},
        {"top_bin", cells, "atomic_inc((global int*)out + (int)(in[x] * n));", cells},
        {"appends_past_the_end", cells, "out[1 + atomic_inc((global int*)out)] = 1;", cells},
        {"negative_remainder", cells, "out[(x - 3) % n] = 1;", -3},
        {"narrow_index", cells, "out[(char)x] = 1;", -128},
        {"one_layer_too_many", {width, height, 2}, "out[(z * h + y) * w + x] = 1;", cells},
        {"casts_const_away", cells, "((global float*)in)[x + 1] = 1;", cells, "1 (global const float* in)"},
    };
}

} // namespace

TEST_CASE("each usual bug is caught at its first element") {
    NEEDS_GUARDS();
    const cleat::Queue& queue = test::checked().queue;
    std::string source;
    for (const Bug& bug : usual_bugs())
        source += "kernel void " + bug.name + R"((global const float* in, global float* out, int w, int h) {
            const int n = w * h, x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);)" +
                  bug.body + "}\n";
    const cleat::Program program{queue.context(), source, {.cache = false}};
    for (const Bug& bug : usual_bugs()) {
        const cleat::Buffer in{queue, test::Floats(cells, 1)}, out{queue, test::Floats(cells, 0)};
        CHECK_ERROR(cleat::Kernel(program, bug.name)(queue, bug.range, in, out, width, height),
                    "kernel \"" + bug.name + "\", argument " + bug.argument + ": wrote element " +
                        std::to_string(bug.element) + " of 301 [CL_INVALID_MEM_OBJECT]");
    }
}
