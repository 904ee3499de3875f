# cleat::compiled and cleat::compiled_dynamic. Read by the project and by the installed package alike, so the library is
# built in the user's tree, with the user's compiler and flags, and only if a target links it.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_cleat_add_compiled name headers)
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(TARGET cleat::${name} OR NOT "CXX" IN_LIST languages)
        return()
    endif()
    add_library(cleat_${name} STATIC EXCLUDE_FROM_ALL "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled.cpp")
    target_link_libraries(cleat_${name} PUBLIC ${headers})
    target_compile_definitions(cleat_${name} PUBLIC CLEAT_SEPARATE_COMPILATION)
    # Hidden, so that each shared library that links it has a copy of its own.
    set_target_properties(cleat_${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        AUTOMOC OFF AUTOUIC OFF AUTORCC OFF UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    # The loader never unloads a library that has one of GCC's unique symbols. The sections let a linker drop what is
    # not used.
    target_compile_options(cleat_${name} PRIVATE
        $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique> $<$<CXX_COMPILER_ID:GNU,Clang>:-ffunction-sections -fdata-sections>)

    # Imported, and no alias, so that a user's install(EXPORT) can name it without exporting the library.
    add_library(cleat::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(cleat::${name} INTERFACE cleat_${name})
endfunction()

if(TARGET OpenCL::OpenCL)
    _cleat_add_compiled(compiled cleat::cleat)
endif()
_cleat_add_compiled(compiled_dynamic cleat::dynamic)

cmake_policy(POP)
