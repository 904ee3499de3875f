file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(select ${sources})

file(GLOB sources CONFIGURE_DEPENDS fake/*.cpp)
cleat_add_fake_test(select ${sources})
target_link_libraries(test_select_fake PRIVATE nlohmann_json::nlohmann_json)
