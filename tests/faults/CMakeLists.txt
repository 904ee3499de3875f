file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_fake_test(faults ${sources})
set_target_properties(test_faults_fake PROPERTIES UNITY_BUILD ON)
target_compile_definitions(test_faults_fake PRIVATE CLEAT_TEST_COMPILER="${CMAKE_CXX_COMPILER}")
