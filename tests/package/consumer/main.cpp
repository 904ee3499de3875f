#include <cleat/runtime/device.hpp>

int main() { return cleat::devices().empty() ? 1 : 0; }
