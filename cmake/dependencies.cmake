# What the library's targets link. Read by the project and by the installed package alike.
# Sets cleat_missing to the reason where cleat cannot be used.

# Gives cleat::opencl_headers the folders and definitions of a target and of the targets that it links. A generator
# expression would not do, as an imported target may be invisible where that is evaluated. ARGN lists the callers.
function(_cleat_copy_headers target)
    list(FIND ARGN "${target}" cycle)
    if(NOT TARGET "${target}" OR cycle GREATER -1)
        return()
    endif()
    foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS)
        get_property(values TARGET ${target} PROPERTY ${property})
        set_property(TARGET cleat::opencl_headers APPEND PROPERTY ${property} ${values})
    endforeach()
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(link IN LISTS links)
        _cleat_copy_headers("${link}" ${target} ${ARGN})
    endforeach()
endfunction()

find_package(Threads QUIET)

# OpenCL::OpenCL may be the project's own, that of Khronos's package, or that of CMake's module. Only the module sets
# OpenCL_INCLUDE_DIR, and it may find the headers without a library.
unset(cleat_opencl_includes)
if(NOT TARGET OpenCL::OpenCL)
    find_package(OpenCL QUIET)
    if(OpenCL_INCLUDE_DIR AND NOT OpenCL_CONFIG)
        set(cleat_opencl_includes ${OpenCL_INCLUDE_DIR})
    endif()
endif()

unset(cleat_missing)
if(NOT TARGET OpenCL::OpenCL AND NOT TARGET OpenCL::Headers AND NOT cleat_opencl_includes)
    set(cleat_missing "cleat needs the OpenCL headers (on Debian and Ubuntu: opencl-headers and ocl-icd-opencl-dev)")
elseif(NOT Threads_FOUND)
    set(cleat_missing "cleat needs a threads library")
elseif(NOT TARGET cleat::opencl_headers)
    add_library(cleat::opencl_headers INTERFACE IMPORTED)
    if(TARGET OpenCL::Headers)
        set_property(TARGET cleat::opencl_headers PROPERTY INTERFACE_LINK_LIBRARIES OpenCL::Headers)
    elseif(cleat_opencl_includes)
        target_include_directories(cleat::opencl_headers INTERFACE ${cleat_opencl_includes})
    else()
        _cleat_copy_headers(OpenCL::OpenCL)
    endif()
    if(NOT TARGET OpenCL::OpenCL AND NOT cleat_FIND_QUIETLY)
        message(STATUS "cleat: no OpenCL library to link was found, so only the dynamic targets can be used")
    endif()
endif()
