/// \file
/// Parallel algorithms on buffers, slices and arrays. `<cleat/cleat.hpp>` does not include this header.
///
/// Every algorithm takes a `Queue` or `queue.async(...)` as its first argument. With a `Queue`, an algorithm blocks
/// only if it returns a value. With `queue.async(...)`, it returns an `Event`, or a `Future` of the value. In both
/// forms, the first call with given types and snippets in a context blocks while its kernels are built.
///
/// Every algorithm throws an `Error` for a range that a kernel launch would refuse, and a `BuildError` for a snippet
/// that does not compile.
#pragma once

#include <cleat/algorithm/bad_index.hpp>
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
#include <cleat/algorithm/selection.hpp>
#include <cleat/algorithm/sets.hpp>
#include <cleat/algorithm/sort.hpp>
#include <cleat/algorithm/sum_type.hpp>
#include <cleat/algorithm/transform.hpp>
