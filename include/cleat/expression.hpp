/// \file
/// Array arithmetic that fuses into every algorithm. This header includes `<cleat/algorithm.hpp>`, and
/// `<cleat/cleat.hpp>` does not include it.
#pragma once

#include <cleat/algorithm.hpp>
#include <cleat/expression/along.hpp>
#include <cleat/expression/assign.hpp>
#include <cleat/expression/expression.hpp>
#include <cleat/expression/functions.hpp>
#include <cleat/expression/lazy.hpp>
#include <cleat/expression/maths.hpp>
#include <cleat/expression/operators.hpp>
#include <cleat/expression/shape.hpp>
