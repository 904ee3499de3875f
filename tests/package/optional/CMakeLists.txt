# A user's project that can do without cleat, on a machine with no OpenCL headers.
cmake_minimum_required(VERSION 3.21)
project(optional CXX)

find_package(cleat QUIET)
if(cleat_FOUND OR TARGET cleat::cleat OR NOT cleat_NOT_FOUND_MESSAGE MATCHES "OpenCL headers")
    message(FATAL_ERROR "cleat should not be found, and should say why")
endif()
