/// \file
/// Parallel primitives on buffers and slices. `<cleat/cleat.hpp>` does not bring them.
///
/// Each takes a `Queue` first, or `queue.async(...)` and then returns an `Event` or a `Future`. The first call with
/// given types and snippets in a context builds its kernels, which blocks.
#pragma once

#include <cleat/algorithm/copy_if.hpp>
#include <cleat/algorithm/reduce.hpp>
#include <cleat/algorithm/scan.hpp>
#include <cleat/algorithm/sort.hpp>
#include <cleat/algorithm/transform.hpp>
