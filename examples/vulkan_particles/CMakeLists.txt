cmake_minimum_required(VERSION 3.21)
project(vulkan_particles CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
find_package(Vulkan QUIET)
find_program(GLSLANG glslangValidator)
if(NOT STB_INCLUDE_DIR OR NOT Vulkan_FOUND OR NOT GLSLANG OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    message(STATUS "The vulkan_particles example is left out: it needs Linux, stb, Vulkan and glslang "
        "(on Debian and Ubuntu: libstb-dev, libvulkan-dev and glslang-tools)")
    return()
endif()

add_executable(vulkan_particles vulkan_particles.cpp)
# Each shader becomes a header with an array of SPIR-V. That happens while CMake configures, so that editors find it.
foreach(stage vert frag)
    execute_process(OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY COMMAND ${GLSLANG} -V --vn points_${stage}
        ${CMAKE_CURRENT_SOURCE_DIR}/points.${stage} -o ${CMAKE_CURRENT_BINARY_DIR}/points_${stage}.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS points.${stage})
endforeach()
target_include_directories(vulkan_particles SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vulkan_particles PRIVATE cleat::cleat Vulkan::Vulkan)
target_compile_options(vulkan_particles PRIVATE -Wno-missing-field-initializers) # Vulkan's defaults are zeros

enable_testing()
add_test(NAME example.vulkan_particles COMMAND vulkan_particles)
set_tests_properties(example.vulkan_particles PROPERTIES SKIP_RETURN_CODE 77)
