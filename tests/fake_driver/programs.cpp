// Programs. A binary is the source between a line with the driver's version and a line that marks its end.

#include "entry.hpp"

namespace fake {
namespace {

using std::size_t;
using Origin = _cl_program::Origin;
using BuildNotify = void(CL_CALLBACK*)(cl_program, void*);

constexpr cl_program_binary_type module_types[] = {CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                                                   CL_PROGRAM_BINARY_TYPE_LIBRARY};

std::string binary_end(cl_program_binary_type type) {
    return type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? "\nend of fake binary"
                                                     : "\nend of fake module " + std::to_string(type);
}

std::string binary_start(cl_device_id device) {
    return "fake binary for " + device->traits.answers.text(CL_DRIVER_VERSION) + "\n";
}

std::string binary_of(cl_program program, cl_device_id device) {
    if (program->binary_type == CL_PROGRAM_BINARY_TYPE_NONE)
        return {};
    return binary_start(device).append(program->text).append(binary_end(program->binary_type));
}

cl_program make_program(cl_context context, Origin origin, std::string text, std::span<const cl_device_id> devices) {
    auto* program = make<_cl_program>(context);
    program->context = context;
    program->devices.assign(devices.begin(), devices.end());
    program->origin = origin;
    program->text = std::move(text);
    return program;
}

cl_program from_source(cl_context context, cl_uint number, const char** parts, const size_t* sizes, cl_int*) {
    require(number > 0 && parts != nullptr, CL_INVALID_VALUE);
    std::string text;
    for (cl_uint i = 0; i < number; ++i)
        text.append(parts[i], sizes != nullptr && sizes[i] != 0 ? sizes[i] : std::strlen(parts[i]));
    return make_program(context, Origin::source, text, use(context)->devices);
}

cl_program from_il(cl_context context, const void* il, size_t size, cl_int*) {
    require(!use(context)->devices.front()->traits.answers.text(CL_DEVICE_IL_VERSION).empty(), CL_INVALID_OPERATION);
    require(il != nullptr && size > 0, CL_INVALID_VALUE);
    return make_program(context, Origin::il, {static_cast<const char*>(il), size}, context->devices);
}

cl_program from_binary(cl_context context, cl_uint number, const cl_device_id* devices, const size_t* sizes,
                       const unsigned char** binaries, cl_int* statuses, cl_int*) {
    require(number > 0 && devices != nullptr && sizes != nullptr && binaries != nullptr, CL_INVALID_VALUE);
    std::string text;
    cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    for (cl_uint i = 0; i < number; ++i) {
        require(sizes[i] > 0 && binaries[i] != nullptr, CL_INVALID_VALUE);
        const std::string binary(binaries[i], binaries[i] + sizes[i]);
        const std::string start = binary_start(use(devices[i]));
        for (const cl_program_binary_type other : module_types)
            type = binary.ends_with(binary_end(other)) ? other : type;
        const bool valid = binary.starts_with(start) && binary.ends_with(binary_end(type));
        if (statuses != nullptr)
            statuses[i] = valid ? CL_SUCCESS : CL_INVALID_BINARY;
        require(valid, CL_INVALID_BINARY);
        text = binary.substr(start.size(), binary.size() - start.size() - binary_end(type).size());
    }
    cl_program program = make_program(use(context), Origin::binary, text, {devices, number});
    if (type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) { // a module can be linked as it is
        program->binary_type = type;
        program->status = CL_BUILD_SUCCESS;
    }
    return program;
}

cl_program from_built_in(cl_context context, cl_uint number, const cl_device_id* devices, const char* names, cl_int*) {
    require(number > 0 && devices != nullptr && names != nullptr, CL_INVALID_VALUE);
    const DeviceTraits& device = use(devices[0])->traits;
    const std::string offered = ";" + device.answers.text(CL_DEVICE_BUILT_IN_KERNELS) + ";";
    const auto declared = parse_kernels(device.built_in_source);
    std::vector<Signature> kernels;
    for (std::string_view rest = names; !rest.empty();) {
        const std::string name{rest.substr(0, rest.find(';'))};
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        require(offered.find(";" + name + ";") != std::string::npos, CL_INVALID_VALUE);
        const auto found = std::find_if(declared.begin(), declared.end(), [&](auto& k) { return k.name == name; });
        kernels.push_back(found != declared.end() ? *found : Signature{name, {}});
    }
    cl_program program = make_program(use(context), Origin::built_in, {}, {devices, number});
    program->kernels = std::move(kernels);
    program->status = CL_BUILD_SUCCESS;
    return program;
}

bool translate(cl_program program, const char* options, cl_program_binary_type type, BuildNotify notify, void* data) {
    const bool has_kernels = use(program)->holds > 0;
    require(!has_kernels && program->origin != Origin::built_in, CL_INVALID_OPERATION);
    program->options = options != nullptr ? options : "";
    program->log = program->devices.front()->traits.compiles_lazily ? "" : find_error(program->text);
    const bool built = program->log.empty();
    program->status = built ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    program->binary_type = built ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    const auto& preprocess = state().trial.preprocess;
    program->kernels = parse_kernels(preprocess ? preprocess(program->text) : program->text);
    if (notify != nullptr)
        state().callbacks.emplace_back([=] { notify(program, data); });
    return built;
}

cl_int build_program(cl_program program, cl_uint, const cl_device_id*, const char* options, BuildNotify notify,
                     void* data) {
    const bool built = translate(program, options, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, notify, data);
    return built ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

cl_int compile_program(cl_program program, cl_uint, const cl_device_id*, const char* options, cl_uint,
                       const cl_program*, const char**, BuildNotify notify, void* data) {
    const bool built = translate(program, options, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, notify, data);
    return built ? CL_SUCCESS : CL_COMPILE_PROGRAM_FAILURE;
}

cl_program link_program(cl_context context, cl_uint, const cl_device_id*, const char* options, cl_uint number,
                        const cl_program* parts, BuildNotify notify, void* data, cl_int*) {
    require(number > 0 && parts != nullptr, CL_INVALID_VALUE);
    std::string text;
    for (cl_program part : std::span{parts, number}) {
        require(use(part)->status == CL_BUILD_SUCCESS, CL_INVALID_OPERATION);
        text += part->text + "\n";
    }
    const bool library = options != nullptr && std::strstr(options, "-create-library") != nullptr;
    cl_program program = make_program(context, Origin::linked, text, use(context)->devices);
    translate(program, options, library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE, notify,
              data);
    return program;
}

cl_int program_info(cl_program program, cl_program_info query, size_t capacity, void* out, size_t* size) {
    const Reply reply{capacity, out, size};
    std::vector<size_t> sizes;
    for (cl_device_id device : use(program)->devices)
        sizes.push_back(binary_of(program, device).size());
    std::string names;
    for (const Signature& kernel : program->kernels)
        names += (names.empty() ? "" : ";") + kernel.name;
    if (query == CL_PROGRAM_NUM_KERNELS || query == CL_PROGRAM_KERNEL_NAMES)
        require(program->status == CL_BUILD_SUCCESS, CL_INVALID_PROGRAM_EXECUTABLE);

    switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT: return reply.value(program->references);
    case CL_PROGRAM_CONTEXT: return reply.value(program->context);
    case CL_PROGRAM_NUM_DEVICES: return reply.value(static_cast<cl_uint>(program->devices.size()));
    case CL_PROGRAM_DEVICES: return reply.list(program->devices);
    case CL_PROGRAM_SOURCE: return reply.text(program->origin == Origin::source ? program->text : "");
    case CL_PROGRAM_IL: return reply.list(program->origin == Origin::il ? program->text : "");
    case CL_PROGRAM_NUM_KERNELS: return reply.value(program->kernels.size());
    case CL_PROGRAM_KERNEL_NAMES: return reply.text(names);
    case CL_PROGRAM_BINARY_SIZES: return reply.list(sizes);
    case CL_PROGRAM_BINARIES:
        require(out == nullptr || capacity >= sizes.size() * sizeof(char*), CL_INVALID_VALUE);
        for (size_t i = 0; out != nullptr && i < sizes.size(); ++i)
            if (char* to = static_cast<char**>(out)[i])
                binary_of(program, program->devices[i]).copy(to, sizes[i]);
        return Reply{0, nullptr, size}.bytes(nullptr, sizes.size() * sizeof(char*));
    default: return CL_INVALID_VALUE;
    }
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info query, size_t capacity, void* out,
                  size_t* size) {
    const Reply reply{capacity, out, size};
    const auto& devices = use(program)->devices;
    require(std::count(devices.begin(), devices.end(), device) > 0, CL_INVALID_DEVICE);
    switch (query) {
    case CL_PROGRAM_BUILD_STATUS: return reply.value(program->status);
    case CL_PROGRAM_BUILD_OPTIONS: return reply.text(program->options);
    case CL_PROGRAM_BUILD_LOG: return reply.text(program->log);
    case CL_PROGRAM_BINARY_TYPE: return reply.value(program->binary_type);
    default: return CL_INVALID_VALUE;
    }
}

cl_int set_specialisation(cl_program program, cl_uint, size_t, const void* value) {
    require(use(program)->origin == Origin::il, CL_INVALID_PROGRAM);
    return value != nullptr ? CL_SUCCESS : CL_INVALID_VALUE;
}

} // namespace

void add_programs(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateProgramWithSource, from_source);
    FAKE_ENTRY(clCreateProgramWithIL, from_il);
    FAKE_ENTRY(clCreateProgramWithBinary, from_binary);
    FAKE_ENTRY(clCreateProgramWithBuiltInKernels, from_built_in);
    FAKE_ENTRY(clBuildProgram, build_program);
    FAKE_ENTRY(clCompileProgram, compile_program);
    FAKE_ENTRY(clLinkProgram, link_program);
    FAKE_ENTRY(clGetProgramInfo, program_info);
    FAKE_ENTRY(clGetProgramBuildInfo, build_info);
    FAKE_ENTRY(clSetProgramSpecializationConstant, set_specialisation);
}

} // namespace fake
