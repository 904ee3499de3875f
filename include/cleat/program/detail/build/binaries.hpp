/// \file
/// Reads a program's binaries, and builds a program from binaries.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/program/detail/build/driver_program.hpp>
#include <cleat/program/detail/cache/saved_format.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// Describes the devices of one platform, leaving their binaries empty.
CLEAT_SETUP inline std::vector<SavedDevice> identify_devices(const std::vector<Device>& members) {
    std::vector<SavedDevice> devices(members.size());
    const Platform platform = members.front().platform();
    for (std::size_t index = 0; index < devices.size(); ++index) {
        cl_device_id raw = members[index].native();
        SavedDevice& device = devices[index];
        device.platform = platform.name();
        device.details = query<std::string>(platform.native(), CL_PLATFORM_VERSION);
        device.name = query<std::string>(raw, CL_DEVICE_NAME);
        device.driver = query<std::string>(raw, CL_DRIVER_VERSION);
        for (const int name : {CL_DEVICE_VENDOR, CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_EXTENSIONS})
            append(device.details, {"\n", query<std::string>(raw, static_cast<cl_uint>(name))});
        append(device.details, {"\n", query<cl_uint>(raw, CL_DEVICE_ADDRESS_BITS)});
    }
    return devices;
}

/// Fills in the binaries of the list that `identify_devices` returned for the context's devices. A binary stays empty
/// if the driver has none.
CLEAT_SETUP inline void read_binaries(const Context& context, cl_program program, std::vector<SavedDevice>& devices) {
    const auto order = query<CL_PROGRAM_DEVICES>(program);
    const auto sizes = query<CL_PROGRAM_BINARY_SIZES>(program);
    std::vector<std::string> binaries(std::max<std::size_t>(order.size(), sizes.size()));
    std::vector<char*> targets(binaries.size());
    for (std::size_t at = 0; at < sizes.size(); ++at) { // not every driver skips a null pointer
        binaries[at].resize(sizes[at]);
        targets[at] = binaries[at].data();
    }
    check(get_info(program, CL_PROGRAM_BINARIES, targets.size() * sizeof(char*), targets.data(), nullptr),
          "read a program's binaries");
    // PoCL lists a sub-device's root in its place.
    for (std::size_t index = 0; index < devices.size(); ++index) {
        cl_device_id device = context.devices()[index].native();
        for (std::size_t at = order.size(); at-- > 0;)
            if (contains(order, device) ? order[at] == device : root_of(order[at]) == root_of(device))
                devices[index].binary = binaries[at];
    }
    renew_exit_wait(); // the driver may have compiled only now
}

/// Makes a program from one binary for each device of the context. Throws where the driver refuses one.
CLEAT_SETUP inline Handle<cl_program> program_from_binaries(const Context& context,
                                                            const std::vector<SavedDevice>& devices) {
    check_driver_usable();
    std::vector<cl_device_id> raw(devices.size());
    std::vector<std::size_t> sizes(devices.size());
    std::vector<const unsigned char*> bytes(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        raw[index] = context.devices()[index].native();
        sizes[index] = devices[index].binary.size();
        bytes[index] = reinterpret_cast<const unsigned char*>(devices[index].binary.data());
    }
    cl_int code = CL_SUCCESS;
    Handle program{api::clCreateProgramWithBinary(context.native(), static_cast<cl_uint>(raw.size()), raw.data(),
                                                  sizes.data(), bytes.data(), nullptr, &code)};
    if (code != CL_SUCCESS)
        fail(code, {"the driver of ", context.devices().front().name(), " refuses the binary"});
    return program;
}

CLEAT_SETUP inline Built build_binaries(const BuildInput& input, const std::vector<SavedDevice>& devices) {
    return build(input, program_from_binaries(input.context, devices));
}

CLEAT_SETUP inline bool has_binaries(const std::vector<SavedDevice>& devices) {
    for (const SavedDevice& device : devices)
        if (device.binary.empty())
            return false;
    return !devices.empty();
}

/// Builds a saved program. Throws unless the driver accepts the binaries and finds the saved kernels in them.
CLEAT_SETUP inline Built restore(const BuildInput& input, const SavedProgram& saved) {
    Built built = build_binaries(input, saved.devices);
    for (const Signature& signature : saved.signatures)
        if (!has_kernel(built, signature.name))
            fail(CL_INVALID_BINARY, {"the driver finds no kernel \"", signature.name, "\" in the binary"});
    built.log = saved.log;
    return built;
}

} // namespace cleat::inline CLEAT_ABI::detail
