# cleat_embed(<target> <file>... [NAMESPACE <name>] [INCLUDE_DIRECTORIES <folder>...]
#             [CHECK [DEFINITIONS <name>[=<value>]...] [PRELUDE <file>...] [OPTIONS <option>...]])
#
# Puts OpenCL C files, with all they include, into a target. For blur.cl it generates the header "blur.cl.hpp", whose
# function embedded::blur_cl() returns a cleat::Source. The header is made again when any of those files changes.
#
# With CHECK, Clang parses each file first, and an error fails the build. DEFINITIONS, PRELUDE and OPTIONS stand for the
# macros, the text and the build options that the program adds at run time. They reach only the check.
#
# This file is also the script that writes such a header at build time.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

include("${CMAKE_CURRENT_LIST_DIR}/CleatKernelCheck.cmake")

function(cleat_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "CHECK" "NAMESPACE" "INCLUDE_DIRECTORIES;FILES;DEFINITIONS;PRELUDE;OPTIONS")
    set(files ${arg_UNPARSED_ARGUMENTS} ${arg_FILES})
    if(NOT TARGET ${target} OR files STREQUAL "" OR NOT DEFINED files)
        message(FATAL_ERROR "cleat_embed needs a target and at least one file")
    endif()
    if(NOT DEFINED arg_NAMESPACE)
        set(arg_NAMESPACE embedded)
    elseif(NOT arg_NAMESPACE MATCHES "^[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$")
        message(FATAL_ERROR "cleat_embed: \"${arg_NAMESPACE}\" is not the name of a namespace")
    endif()
    set(folders "")
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND folders "${folder}")
    endforeach()
    set(clang "")
    set(comment Embedding)
    if(arg_CHECK)
        _cleat_check_prelude("${arg_DEFINITIONS}" "${arg_PRELUDE}" prelude_text)
        _cleat_find_clang(clang)
    elseif(DEFINED arg_DEFINITIONS OR DEFINED arg_PRELUDE OR DEFINED arg_OPTIONS)
        message(FATAL_ERROR "cleat_embed: DEFINITIONS, PRELUDE and OPTIONS are for CHECK alone. "
            "To give the embedded source a definition, call define() on it in C++.")
    endif()

    set(generated "${CMAKE_CURRENT_BINARY_DIR}/cleat_embed/${target}")
    foreach(file IN LISTS files)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER "${name}" function)
        get_property(taken TARGET ${target} PROPERTY CLEAT_EMBEDDED)
        if(function IN_LIST taken)
            message(FATAL_ERROR "cleat_embed: ${target} already has a file that is called ${function} in C++")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY CLEAT_EMBEDDED ${function})

        set(header "${generated}/${name}.hpp")
        set(prelude "")
        if(NOT clang STREQUAL "")
            set(comment "Checking and embedding")
            set(prelude "${generated}/${name}.prelude.h")
            file(GENERATE OUTPUT "${prelude}" CONTENT "${prelude_text}" TARGET ${target})
        endif()
        add_custom_command(
            OUTPUT "${header}"
            COMMAND "${CMAKE_COMMAND}" "-DROOT=${file}" "-DBASE=${CMAKE_CURRENT_SOURCE_DIR}" "-DFOLDERS=${folders}"
                    "-DNAMESPACE=${arg_NAMESPACE}" "-DFUNCTION=${function}" "-DHEADER=${header}"
                    "-DCLANG=${clang}" "-DPRELUDE=${prelude}" "-DOPTIONS=${arg_OPTIONS}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS "${file}" ${prelude} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CleatKernelCheck.cmake"
            DEPFILE "${header}.d"
            COMMENT "${comment} ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE "${header}")

        # A target sees only the commands of its own folder.
        get_property(home TARGET ${target} PROPERTY BINARY_DIR)
        if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
            add_custom_target(cleat_embed_${target}_${function} DEPENDS "${header}")
            add_dependencies(${target} cleat_embed_${target}_${function})
        endif()
    endforeach()
    target_include_directories(${target} PRIVATE "${generated}")
endfunction()

# The files that `file` may include. One that a comment or a condition hides is harmless, as is one that is not found.
# If a <name> is found beside the file, where Clang does not look, the folder joins the caller's list `angle_folders`.
function(_cleat_includes_of file result)
    file(READ "${file}" text)
    string(REGEX REPLACE "\\\\[ \t]*\r?\n" "" text "${text}")
    set(gap "([ \t]|/\\*[^*]*\\*/)*")
    string(REGEX MATCHALL "#${gap}include${gap}[\"<][^]\">;\r\n[]+[\">]" directives "${text}")
    cmake_path(GET file PARENT_PATH own_folder)
    set(found "")
    foreach(directive IN LISTS directives)
        string(REGEX REPLACE ".*[\"<]([^\">]+)[\">]$" "\\1" name "${directive}")
        foreach(folder IN LISTS own_folder FOLDERS)
            cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE path)
            if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
                list(APPEND found "${path}")
                if(folder STREQUAL own_folder AND directive MATCHES ">$")
                    set(angle_folders ${angle_folders} "${folder}" PARENT_SCOPE)
                endif()
                break()
            endif()
        endforeach()
    endforeach()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

# A C++ string literal of a path as messages show it: relative, so that the executable holds no build path.
function(_cleat_name_literal path result)
    file(RELATIVE_PATH name "${BASE}" "${path}")
    string(HEX "${name}" hex)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    set(${result} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

function(_cleat_write_header)
    set(pending "${ROOT}")
    set(done "")
    set(body "")
    set(depends "")
    set(angle_folders "")
    while(NOT pending STREQUAL "")
        list(POP_FRONT pending file)
        if(file IN_LIST done)
            continue()
        endif()
        list(LENGTH done index)
        list(APPEND done "${file}")
        file(SIZE "${file}" size)
        if(size GREATER 67108864)
            message(FATAL_ERROR "cleat_embed: ${file} is larger than the limit of 64 MiB")
        endif()

        # Characters, as compilers limit the length of a string literal.
        file(READ "${file}" hex HEX)
        string(REPEAT "." 48 row)
        string(REGEX REPLACE "(${row})" "\\1\n" hex "${hex}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${hex}")
        _cleat_name_literal("${file}" name)
        string(APPEND body "    static constexpr char file${index}[] = {\n${bytes}0};\n")
        if(index EQUAL 0)
            string(APPEND body "    auto source = cleat::Source::text({file0, ${size}}, ${name});\n")
        else()
            string(APPEND body "    source.header(${name}, {file${index}, ${size}});\n")
        endif()

        string(REGEX REPLACE "([ #])" "\\\\\\1" escaped "${file}")
        string(APPEND depends " ${escaped}")
        _cleat_includes_of("${file}" included)
        list(APPEND pending ${included})
    endwhile()
    foreach(folder IN LISTS FOLDERS)
        _cleat_name_literal("${folder}" name)
        string(APPEND body "    source.include_folder(${name});\n")
    endforeach()
    if(NOT CLANG STREQUAL "")
        set(searched ${angle_folders} ${FOLDERS})
        _cleat_check("${searched}" read)
        string(APPEND depends "${read}")
    endif()

    file(WRITE "${HEADER}" "// Generated by cleat_embed.\n#pragma once\n\n#include <cleat/program/source.hpp>\n\n"
        "namespace ${NAMESPACE} {\n\ninline cleat::Source ${FUNCTION}() {\n${body}    return source;\n}\n\n}\n")
    string(REGEX REPLACE "([ #])" "\\\\\\1" escaped "${HEADER}")
    file(WRITE "${HEADER}.d" "${escaped}:${depends}\n")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    _cleat_write_header()
endif()

cmake_policy(POP)
