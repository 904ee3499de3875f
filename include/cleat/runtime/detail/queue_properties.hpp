/// \file
/// Explains why a driver has refused a queue's extra properties.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/runtime/queue_options.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct QueuePropertyRow {
    cl_ulong name;
    std::string_view spelling, extension;
};

inline constexpr QueuePropertyRow queue_property_rows[] = {
    {CL_QUEUE_PROPERTIES, "CL_QUEUE_PROPERTIES", ""},
    {later::queue_size, "CL_QUEUE_SIZE", ""},
    {0x1096, "CL_QUEUE_PRIORITY_KHR", "cl_khr_priority_hints"},
    {0x1097, "CL_QUEUE_THROTTLE_KHR", "cl_khr_throttle_hints"},
    {0x418C, "CL_QUEUE_FAMILY_INTEL", "cl_intel_command_queue_families"},
    {0x418D, "CL_QUEUE_INDEX_INTEL", "cl_intel_command_queue_families"},
};

/// Throws the driver's error `code`, with the property that the device lacks, or else with all the properties.
[[noreturn]] CLEAT_COLD inline void fail_queue_properties(cl_int code, const Device& device,
                                                          const std::vector<QueueProperty>& properties) {
    std::string listed;
    for (const QueueProperty& property : properties) {
        std::string name = text({"0x", hex(property.name)});
        for (const QueuePropertyRow& row : queue_property_rows) {
            if (row.name != property.name)
                continue;
            name = row.spelling;
            if (!row.extension.empty() && !device.has_extension(row.extension))
                fail(code, {"cannot create a queue with ", name, ": ", device.name(), " lacks ", row.extension,
                            "; pass the property only if device.has_extension(\"", row.extension, "\")"});
        }
        append(listed, {listed.empty() ? " with " : ", ", name, " = 0x", hex(property.value)});
    }
    fail(code, {"cannot create a queue on ", device.name(), listed,
                listed.empty() ? "" : "; check each value, and leave out any property that the device lacks"});
}

} // namespace cleat::inline CLEAT_ABI::detail
