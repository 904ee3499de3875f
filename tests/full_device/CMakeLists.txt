cleat_add_test(full_device full_device.cpp)
set_tests_properties(full_device PROPERTIES RUN_SERIAL ON) # other tests would find the GPU full
