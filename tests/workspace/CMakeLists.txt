cleat_add_test(workspace array.cpp array_memory.cpp array_parts.cpp array_prefetch.cpp array_queues.cpp cancelled.cpp
    host_argument.cpp names.cpp preview.cpp support.cpp svm.cpp workspace.cpp)
cleat_add_fake_test(workspace on_fake_driver.cpp)
