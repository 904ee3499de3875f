cleat_add_fake_test(build cache_faults.cpp other_drivers.cpp)
