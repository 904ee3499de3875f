find_package(OpenGL COMPONENTS OpenGL EGL)
if(NOT TARGET OpenGL::EGL OR NOT TARGET OpenGL::OpenGL)
    cleat_skip_test(gl "the OpenGL tests need EGL (Debian: libegl1-mesa-dev)")
    return()
endif()

cleat_add_test(gl buffers.cpp reference.cpp textures.cpp)
# Where EGL has no driver, the suite must show as skipped and not as passed.
add_test(NAME gl.skips COMMAND sh -c "\"$0\" '~with no OpenGL context*'; test $? = 77" $<TARGET_FILE:test_gl>)
set_tests_properties(gl.skips PROPERTIES ENVIRONMENT "__EGL_VENDOR_LIBRARY_FILENAMES=none;DISPLAY=")

cleat_add_fake_test(gl sharing.cpp padded_rows.cpp)
foreach(target test_gl test_gl_fake)
    target_link_libraries(${target} PRIVATE OpenGL::EGL OpenGL::OpenGL)
endforeach()

if(TARGET OpenGL::GLX)
    find_package(X11)
endif()
if(TARGET OpenGL::GLX AND X11_FOUND)
    target_sources(test_gl PRIVATE x11.cpp) # last, as a unity build would pass its macros on
    target_link_libraries(test_gl PRIVATE OpenGL::GLX X11::X11)
    find_program(CLEAT_XVFB_RUN xvfb-run)
    if(CLEAT_TEST_FULL AND CLEAT_XVFB_RUN)
        add_test(NAME gl.x11 COMMAND ${CLEAT_XVFB_RUN} -a $<TARGET_FILE:test_gl> "-#" "[#x11]")
        set_tests_properties(gl.x11 PROPERTIES LABELS full TIMEOUT 120 SKIP_RETURN_CODE 77)
    endif()
endif()
