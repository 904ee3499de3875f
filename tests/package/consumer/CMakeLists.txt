# A user's project, which takes cleat in the way that WAY names.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
enable_testing()

if(WAY STREQUAL "find_package")
    find_package(cleat ${VERSION} EXACT REQUIRED)
elseif(WAY STREQUAL "fetch_content")
    include(FetchContent)
    FetchContent_Declare(cleat GIT_REPOSITORY file://${SOURCE} GIT_TAG main)
    FetchContent_MakeAvailable(cleat)
else()
    add_subdirectory(${SOURCE} cleat)
endif()

add_executable(linked main.cpp)
target_link_libraries(linked PRIVATE cleat::cleat)
add_executable(loaded main.cpp)
target_link_libraries(loaded PRIVATE cleat::dynamic)

if(COMPILED)
    add_executable(compiled main.cpp)
    target_link_libraries(compiled PRIVATE cleat::${COMPILED})
endif()
