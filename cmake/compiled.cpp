// The one source file of cleat::compiled and cleat::compiled_dynamic.
#include <cleat/impl/src.hpp>
