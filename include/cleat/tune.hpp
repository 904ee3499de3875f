/// \file
/// `tune` and `Profiler`. `<cleat/cleat.hpp>` does not include this header.
#pragma once

#include <cleat/tune/profiler.hpp>
#include <cleat/tune/tune.hpp>
