#include <cleat/core/config.hpp>

int use_the_sdk() { return from_the_sdk(); }
