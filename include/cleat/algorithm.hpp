/// \file
/// Parallel algorithms on buffers, slices and arrays. `<cleat/cleat.hpp>` does not bring them.
///
/// Each takes a `Queue` first, or `queue.async(...)` and then returns an `Event` or a `Future`. The first call with
/// given types and snippets in a context builds its kernels, which blocks.
#pragma once

#include <cleat/algorithm/bounds.hpp>
#include <cleat/algorithm/by_key.hpp>
#include <cleat/algorithm/copy_if.hpp>
#include <cleat/algorithm/generate.hpp>
#include <cleat/algorithm/histogram.hpp>
#include <cleat/algorithm/merge.hpp>
#include <cleat/algorithm/partition.hpp>
#include <cleat/algorithm/permute.hpp>
#include <cleat/algorithm/random.hpp>
#include <cleat/algorithm/reduce.hpp>
#include <cleat/algorithm/scan.hpp>
#include <cleat/algorithm/search.hpp>
#include <cleat/algorithm/segmented.hpp>
#include <cleat/algorithm/sort.hpp>
#include <cleat/algorithm/transform.hpp>
