// Prints the embedded source as the compiler would get it.
#include "empty.cl.hpp"
#include "main.cl.hpp"

#include <cstdio>

int main() { return std::puts(app::kernels::main_cl().add(app::kernels::empty_cl()).expanded().c_str()) < 0 ? 1 : 0; }
