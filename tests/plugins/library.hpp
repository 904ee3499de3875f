#pragma once

#include "plugin.hpp"

#include <stdexcept>

#include <dlfcn.h>

/// The plug-in, loaded until `close`.
class Library {
public:
    explicit Library(const char* path) : path_{path}, handle_{dlopen(path, RTLD_NOW | RTLD_LOCAL)} {
        if (!handle_)
            throw std::runtime_error{dlerror()};
    }

    const Plugin* operator->() const { return static_cast<const Plugin*>(dlsym(handle_, "plugin")); }

    /// Whether that unloaded it.
    bool close() const { // NOLINT(modernize-use-nodiscard)
        dlclose(handle_);
        return dlopen(path_, RTLD_NOW | RTLD_NOLOAD) == nullptr;
    }

private:
    const char* path_;
    void* handle_;
};
