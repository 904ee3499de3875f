// Platforms, devices and their queries.

#include "entry.hpp"

namespace fake {

std::string Answers::text(cl_uint query) const {
    const auto found = by_query.find(query);
    if (found == by_query.end() || found->second.bytes.empty())
        return {};
    return {reinterpret_cast<const char*>(found->second.bytes.data()), found->second.bytes.size() - 1};
}

cl_ulong Answers::number(cl_uint query, cl_ulong otherwise) const {
    const auto found = by_query.find(query);
    if (found == by_query.end())
        return otherwise;
    const Bytes& bytes = found->second.bytes;
    const auto read = [&](auto number) -> cl_ulong {
        std::memcpy(&number, bytes.data(), sizeof number);
        return number;
    };
    if (bytes.size() == sizeof(cl_uint))
        return read(cl_uint{});
    return bytes.size() == sizeof(cl_ulong) ? read(cl_ulong{}) : otherwise;
}

cl_int Reply::bytes(const void* data, std::size_t size) const {
    if (out != nullptr && capacity < size)
        return CL_INVALID_VALUE;
    if (out != nullptr && size > 0)
        std::memcpy(out, data, size);
    if (size_out != nullptr)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int Reply::from(const Answers& answers, cl_uint query) const {
    const auto found = answers.by_query.find(query);
    if (found == answers.by_query.end())
        return CL_INVALID_VALUE;
    return found->second.error != CL_SUCCESS ? found->second.error : list(found->second.bytes);
}

std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type) {
    require(use(platform)->error == CL_SUCCESS, platform->error);
    require(type != 0, CL_INVALID_DEVICE_TYPE);
    std::vector<cl_device_id> found;
    for (cl_device_id device : platform->devices) {
        const cl_device_type is_default = device == platform->devices.front() ? CL_DEVICE_TYPE_DEFAULT : 0;
        if (type == CL_DEVICE_TYPE_ALL || ((device->traits.answers.number(CL_DEVICE_TYPE) | is_default) & type) != 0)
            found.push_back(device);
    }
    require(!found.empty(), CL_DEVICE_NOT_FOUND);
    return found;
}

namespace {

cl_int platform_info(cl_platform_id platform, cl_platform_info query, std::size_t capacity, void* out,
                     std::size_t* size) {
    if (constexpr cl_platform_info icd_suffix = 0x0920; query == icd_suffix) // Khronos's loader needs it
        return Reply{capacity, out, size}.text("FAKE");
    require(use(platform)->error == CL_SUCCESS, platform->error);
    return Reply{capacity, out, size}.from(platform->answers, query);
}

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* out, cl_uint* number) {
    require(out == nullptr ? number != nullptr : capacity > 0, CL_INVALID_VALUE);
    const auto found = devices_of(platform, type);
    if (out != nullptr)
        std::copy_n(found.begin(), std::min<std::size_t>(capacity, found.size()), out);
    if (number != nullptr)
        *number = static_cast<cl_uint>(found.size());
    return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info query, std::size_t capacity, void* out, std::size_t* size) {
    const Reply reply{capacity, out, size};
    if (use(device)->traits.answers.by_query.contains(query))
        return reply.from(device->traits.answers, query);
    switch (query) {
    case CL_DEVICE_PLATFORM: return reply.value(device->platform);
    case CL_DEVICE_PARENT_DEVICE: return reply.value(device->parent);
    case CL_DEVICE_REFERENCE_COUNT: return reply.value(device->references);
    default: return CL_INVALID_VALUE;
    }
}

cl_int create_sub_devices(cl_device_id device, const cl_device_partition_property* how, cl_uint capacity,
                          cl_device_id* out, cl_uint* number) {
    const auto units = static_cast<cl_uint>(use(device)->traits.answers.number(CL_DEVICE_MAX_COMPUTE_UNITS));
    require(how != nullptr && (how[0] == CL_DEVICE_PARTITION_EQUALLY || how[0] == CL_DEVICE_PARTITION_BY_COUNTS) &&
                how[1] > 0,
            CL_INVALID_VALUE);
    std::vector<cl_uint> parts;
    cl_uint taken = 0;
    if (how[0] == CL_DEVICE_PARTITION_EQUALLY)
        parts.assign(units / static_cast<cl_uint>(how[1]), static_cast<cl_uint>(how[1]));
    else
        for (const auto* part = how + 1; *part != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; ++part)
            taken += parts.emplace_back(static_cast<cl_uint>(*part));
    require(!parts.empty() && taken <= units, CL_INVALID_DEVICE_PARTITION_COUNT);
    require(out == nullptr || capacity >= parts.size(), CL_INVALID_VALUE);

    for (std::size_t i = 0; out != nullptr && i < parts.size(); ++i) {
        out[i] = make<_cl_device_id>(device);
        out[i]->traits = device->traits;
        out[i]->traits.answers.by_query[CL_DEVICE_MAX_COMPUTE_UNITS].bytes = bytes_of(&parts[i], sizeof(cl_uint));
        out[i]->platform = device->platform;
        out[i]->parent = device;
        out[i]->max_group = device->max_group;
    }
    if (number != nullptr)
        *number = static_cast<cl_uint>(parts.size());
    return CL_SUCCESS;
}

void* extension_function(cl_platform_id platform, const char* name) {
    if (std::string_view{name} == "clGetGLContextInfoKHR")
        return reinterpret_cast<void*>(platform->table.clGetGLContextInfoKHR);
    return external_function(name);
}

cl_int unload_compiler(cl_platform_id) { return CL_SUCCESS; }

} // namespace

void add_platforms(cl_icd_dispatch& table) {
    FAKE_ENTRY(clGetPlatformInfo, platform_info);
    FAKE_ENTRY(clGetDeviceIDs, device_ids);
    FAKE_ENTRY(clGetDeviceInfo, device_info);
    FAKE_ENTRY(clCreateSubDevices, create_sub_devices);
    FAKE_ENTRY(clGetExtensionFunctionAddressForPlatform, extension_function);
    FAKE_ENTRY(clUnloadPlatformCompiler, unload_compiler);
}

} // namespace fake
