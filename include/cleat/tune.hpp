/// \file
/// `tune` and `Profiler`. `<cleat/cleat.hpp>` does not bring them.
#pragma once

#include <cleat/tune/profiler.hpp>
#include <cleat/tune/tune.hpp>
