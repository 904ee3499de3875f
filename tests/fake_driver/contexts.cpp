// Contexts, queues and samplers.

#include "entry.hpp"

#include <utility>

namespace fake {
namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);

cl_context create_context(const cl_context_properties* properties, cl_uint number, const cl_device_id* devices,
                          Notify notify, void* data, cl_int*) {
    require(number > 0 && devices != nullptr, CL_INVALID_VALUE);
    std::vector<cl_context_properties> kept;
    bool shares_gl = false;
    for (const auto* property = properties; property != nullptr && *property != 0; property += 2) {
        kept.insert(kept.end(), property, property + 2);
        shares_gl |= *property == CL_GL_CONTEXT_KHR;
    }
    if (properties != nullptr)
        kept.push_back(0);
    for (cl_device_id device : std::span{devices, number}) {
        require(use(device)->platform == devices[0]->platform, CL_INVALID_DEVICE);
        require(device->traits.answers.number(CL_DEVICE_AVAILABLE, 1) != 0, CL_DEVICE_NOT_AVAILABLE);
        require(!shares_gl || has_gl_sharing(device), CL_INVALID_PROPERTY);
        require(!shares_gl || device->traits.drives_gl, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    }

    Trial& trial = state().trial;
    cl_context context = trial.reuse_contexts ? std::exchange(trial.freed_context, nullptr) : nullptr;
    if (context == nullptr)
        context = new _cl_context;
    enrol(context, Kind::context, devices[0]);
    context->devices.assign(devices, devices + number);
    context->properties = std::move(kept);
    context->shares_gl = shares_gl;
    context->notify = [notify, data](const char* message) {
        if (notify != nullptr)
            notify(message, nullptr, 0, data);
    };
    for (cl_device_id device : context->devices)
        hold(context, device);
    return context;
}

cl_context create_context_from_type(const cl_context_properties* properties, cl_device_type type, Notify notify,
                                    void* data, cl_int* code) {
    const auto devices = devices_of(platform_in(properties), type);
    return create_context(properties, static_cast<cl_uint>(devices.size()), devices.data(), notify, data, code);
}

cl_int context_info(cl_context context, cl_context_info query, std::size_t capacity, void* out, std::size_t* size) {
    const Reply reply{capacity, out, size};
    use(context);
    switch (query) {
    case CL_CONTEXT_REFERENCE_COUNT: return reply.value(context->references);
    case CL_CONTEXT_NUM_DEVICES: return reply.value(static_cast<cl_uint>(context->devices.size()));
    case CL_CONTEXT_DEVICES: return reply.list(context->devices);
    case CL_CONTEXT_PROPERTIES: return reply.list(context->properties);
    default: return CL_INVALID_VALUE;
    }
}

cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                              cl_int*) {
    const auto& devices = use(context)->devices;
    require(std::count(devices.begin(), devices.end(), use(device)) > 0, CL_INVALID_DEVICE);
    require((properties & ~device->traits.answers.number(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES)) == 0,
            CL_INVALID_QUEUE_PROPERTIES);
    auto* queue = make<_cl_command_queue>(context);
    queue->context = context;
    queue->device = device;
    queue->properties = properties;
    return queue;
}

cl_command_queue create_queue_with_properties(cl_context context, cl_device_id device,
                                              const cl_queue_properties* properties, cl_int* code) {
    cl_command_queue_properties bits = 0;
    for (; properties != nullptr && *properties != 0; properties += 2)
        if (*properties == CL_QUEUE_PROPERTIES)
            bits = properties[1];
    return create_queue(context, device, bits, code);
}

cl_int queue_info(cl_command_queue queue, cl_command_queue_info query, std::size_t capacity, void* out,
                  std::size_t* size) {
    const Reply reply{capacity, out, size};
    use(queue);
    switch (query) {
    case CL_QUEUE_CONTEXT: return reply.value(queue->context);
    case CL_QUEUE_DEVICE: return reply.value(queue->device);
    case CL_QUEUE_REFERENCE_COUNT: return reply.value(queue->references);
    case CL_QUEUE_PROPERTIES: return reply.value(queue->properties);
    default: return CL_INVALID_VALUE;
    }
}

cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                          cl_int*) {
    auto* sampler = make<_cl_sampler>(use(context));
    sampler->context = context;
    sampler->normalized = normalized;
    sampler->addressing = addressing;
    sampler->filter = filter;
    return sampler;
}

cl_int sampler_info(cl_sampler sampler, cl_sampler_info query, std::size_t capacity, void* out, std::size_t* size) {
    const Reply reply{capacity, out, size};
    use(sampler);
    switch (query) {
    case CL_SAMPLER_REFERENCE_COUNT: return reply.value(sampler->references);
    case CL_SAMPLER_CONTEXT: return reply.value(sampler->context);
    case CL_SAMPLER_NORMALIZED_COORDS: return reply.value(sampler->normalized);
    case CL_SAMPLER_ADDRESSING_MODE: return reply.value(sampler->addressing);
    case CL_SAMPLER_FILTER_MODE: return reply.value(sampler->filter);
    default: return CL_INVALID_VALUE;
    }
}

} // namespace

void report(const void* context, const char* message) { static_cast<const _cl_context*>(context)->notify(message); }

cl_platform_id platform_in(const cl_context_properties* properties) {
    for (; properties != nullptr && *properties != 0; properties += 2)
        for (_cl_platform_id& platform : state().platforms)
            if (*properties == CL_CONTEXT_PLATFORM && properties[1] == reinterpret_cast<std::intptr_t>(&platform))
                return &platform;
    return state().platforms.data();
}

void add_contexts(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateContext, create_context);
    FAKE_ENTRY(clCreateContextFromType, create_context_from_type);
    FAKE_ENTRY(clGetContextInfo, context_info);
    FAKE_ENTRY(clCreateCommandQueue, create_queue);
    FAKE_ENTRY(clCreateCommandQueueWithProperties, create_queue_with_properties);
    FAKE_ENTRY(clGetCommandQueueInfo, queue_info);
    FAKE_ENTRY(clCreateSampler, create_sampler);
    FAKE_ENTRY(clGetSamplerInfo, sampler_info);
}

} // namespace fake
