/// \file
/// Queries that a driver may leave unanswered.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/core/version.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class Subject>
CLEAT_SETUP std::string words_of(Subject subject, cl_uint name) {
    std::string words;
    if (read_info(subject, name, words) != CL_SUCCESS)
        words.clear();
    return words;
}

/// Queries of one device that give a default where they fail.
struct Asker {
    cl_device_id device;

    template <class T>
    CLEAT_SETUP bool read(cl_uint name, T& value) const {
        return get_info(device, name, sizeof value, &value, nullptr) == CL_SUCCESS;
    }
    [[nodiscard]] CLEAT_SETUP cl_uint number(cl_uint name, cl_uint otherwise = 0) const {
        cl_uint value = 0;
        return read(name, value) ? value : otherwise;
    }
    [[nodiscard]] CLEAT_SETUP cl_ulong wide(cl_uint name) const {
        cl_ulong value = 0;
        return read(name, value) ? value : 0;
    }
    template <class Raw>
    [[nodiscard]] Raw handle(cl_uint name) const {
        Raw raw = nullptr;
        return read(name, raw) ? raw : nullptr;
    }
    [[nodiscard]] std::string words(cl_uint name) const { return words_of(device, name); }
    [[nodiscard]] Version version(cl_uint major_name, cl_uint minor_name) const {
        return {static_cast<int>(number(major_name)), static_cast<int>(number(minor_name))};
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
