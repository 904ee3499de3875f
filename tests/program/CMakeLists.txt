foreach(subject source build launch)
    file(GLOB sources CONFIGURE_DEPENDS ${subject}/*.cpp)
    cleat_add_test(${subject} ${sources})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS build/fake/*.cpp)
cleat_add_fake_test(build ${sources})
