// This folder holds the examples of the reference. A header's `\snippet FILE NAME` shows the lines between the two
// `// [NAME]` marks.
#pragma once

#include "support/test.hpp"

#include <cleat/cleat.hpp>

/// The names that an example may use without declaring them. docs/api/front.dox tells the reader of them.
struct Example {
    const cleat::Queue queue = test::queue();
    const cleat::Context context = test::context();
};

#define EXAMPLE(name) TEST_CASE_METHOD(Example, "the example of " name)

/// Returns the kernel `scale`, which docs/api/front.dox shows too.
inline cleat::Kernel scale_kernel() {
    const cleat::Context context = test::context();
    static const cleat::Kernel built = [&] {
        // [scale]
        cleat::Program program{context, "kernel void scale(global int* x, int by) { x[get_global_id(0)] *= by; }"};
        cleat::Kernel scale{program, "scale"};
        // [scale]
        return scale;
    }();
    return built;
}
