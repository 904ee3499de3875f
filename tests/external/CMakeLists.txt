cleat_add_fake_test(external fake/frame.cpp fake/imports.cpp fake/releases.cpp fake/scopes.cpp fake/semaphores.cpp
    ../faults/heap.cpp)

find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    cleat_skip_test(external "the tests of imported memory need Linux and Vulkan (Debian: libvulkan-dev)")
    return()
endif()
cleat_add_test(external round_trips.cpp lifetimes.cpp)
target_link_libraries(test_external PRIVATE Vulkan::Vulkan)
target_compile_options(test_external PRIVATE -Wno-missing-field-initializers) # Vulkan's defaults are zeros

find_package(OpenGL COMPONENTS OpenGL EGL)
if(TARGET OpenGL::EGL AND TARGET OpenGL::OpenGL)
    target_sources(test_external PRIVATE opengl.cpp)
    target_link_libraries(test_external PRIVATE OpenGL::EGL OpenGL::OpenGL)
else()
    cleat_skip_test(external.opengl "reading imported memory from OpenGL needs EGL (Debian: libegl1-mesa-dev)")
endif()
