// What plugin.cpp offers its hosts.
#pragma once

#include <cleat/fwd.hpp>

#include <cstddef>

/// A type for `Context::slot` that both sides name.
struct Counter {
    explicit Counter(const cleat::Context&) {}
    int count = 0;
};

struct Plugin {
    cleat::Queue (*make_queue)();
    cleat::UserEvent (*make_gate)(const cleat::Context&);
    cleat::Source (*make_source)();
    void (*sort)(const cleat::Queue&, const cleat::Buffer<int>&);
    int (*reduce)(const cleat::Queue&, const cleat::Buffer<int>&);
    void (*call_back)(const cleat::Event&, void (*function)());
    void (*fail_to_build)(const cleat::Context&);
    int (*count)(const cleat::Context&);
    void (*log)();
    void (*finish)(const cleat::Queue&);
    void (*use_when_unloaded)();  ///< Its first use of cleat will be in a static's destructor.
    void (*leave_work_running)(); ///< On a queue in a global. Prints "done" from the driver once the work is.
};

extern "C" [[gnu::visibility("default")]] const Plugin plugin;
