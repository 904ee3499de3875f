#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>
#include <cleat/external.hpp>
#include <cleat/gl.hpp>

cleat::Queue second_unit_queue() { return cleat::Queue{cleat::devices().at(0)}; }
