file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(memory ${sources})

file(GLOB sources CONFIGURE_DEPENDS image/*.cpp)
cleat_add_test(image ${sources})
