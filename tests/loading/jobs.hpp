// The jobs of a child process. Each build of jobs.cpp adds its own way to run them.
#pragma once

#include <string_view>
#include <vector>

/// Runs the job of this name, and returns the exit code.
using Runner = int (*)(std::string_view job);

std::vector<Runner>& runners();
