// cl_khr_gl_sharing, over the objects that a test declares. OpenGL itself is never called.

#include "entry.hpp"

namespace fake {
namespace {

cl_int gl_context_info(const cl_context_properties* properties, cl_gl_context_info query, std::size_t capacity,
                       void* out, std::size_t* size) {
    bool has_context = false;
    for (const auto* property = properties; property != nullptr && *property != 0; property += 2)
        has_context |= *property == CL_GL_CONTEXT_KHR && property[1] != 0;
    require(has_context, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    require(query == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR || query == CL_DEVICES_FOR_GL_CONTEXT_KHR, CL_INVALID_VALUE);
    std::vector<cl_device_id> devices = platform_in(properties)->devices;
    std::erase_if(devices, [](cl_device_id device) { return !has_gl_sharing(device) || !device->traits.drives_gl; });
    if (query == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && !devices.empty())
        devices.erase(devices.begin() + 1, devices.end());
    return Reply{capacity, out, size}.list(devices);
}

const GlObject& find_gl(cl_context context, const std::map<cl_GLuint, GlObject>& objects, cl_GLuint name) {
    require(use(context)->shares_gl, CL_INVALID_CONTEXT);
    require(objects.contains(name), CL_INVALID_GL_OBJECT);
    return objects.at(name);
}

cl_mem share(cl_mem memory, cl_mem_flags flags, const GlObject& object, cl_GLuint name) {
    memory->flags = flags;
    memory->storage = object.storage;
    memory->gl_name = name;
    return memory;
}

cl_mem from_gl_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int*) {
    const GlObject& object = find_gl(context, state().trial.gl_buffers, name);
    cl_mem buffer = make_memory(context, CL_MEM_USE_HOST_PTR, object.storage->size(), object.storage->data());
    return share(buffer, flags, object, name);
}

cl_mem from_gl_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* code) {
    const GlObject& object = find_gl(context, state().trial.gl_textures, name);
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = object.width;
    shape.image_height = object.height;
    cl_mem image = create_image(context, CL_MEM_USE_HOST_PTR, &object.format, &shape, object.storage->data(), code);
    return share(image, flags, object, name);
}

cl_mem from_gl_texture(cl_context context, cl_mem_flags flags, cl_GLenum, cl_GLint level, cl_GLuint name,
                       cl_int* code) {
    require(level == 0, CL_INVALID_MIP_LEVEL);
    return from_gl_renderbuffer(context, flags, name, code);
}

cl_int gl_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    require(use(memory)->gl_name != 0, CL_INVALID_GL_OBJECT);
    if (type != nullptr)
        *type = memory->type == CL_MEM_OBJECT_BUFFER ? CL_GL_OBJECT_BUFFER : CL_GL_OBJECT_TEXTURE2D;
    if (name != nullptr)
        *name = memory->gl_name;
    return CL_SUCCESS;
}

template <bool acquire>
cl_int hand_over(cl_command_queue queue, cl_uint size, const cl_mem* objects, cl_uint number, const cl_event* waits,
                 cl_event* event) {
    require(use(queue)->context->shares_gl, CL_INVALID_CONTEXT);
    for (cl_mem memory : std::span{objects, size})
        require(use(memory)->gl_name != 0, CL_INVALID_GL_OBJECT);
    enqueue(queue, acquire ? CL_COMMAND_ACQUIRE_GL_OBJECTS : CL_COMMAND_RELEASE_GL_OBJECTS, {number, waits, event});
    for (cl_mem memory : std::span{objects, size}) {
        if (memory->acquired == acquire)
            fault(acquire ? "the OpenGL object is acquired already" : "the OpenGL object is not acquired");
        memory->acquired = acquire;
    }
    return CL_SUCCESS;
}

} // namespace

bool has_gl_sharing(cl_device_id device) {
    return device->traits.answers.text(CL_DEVICE_EXTENSIONS).find("cl_khr_gl_sharing") != std::string::npos;
}

std::span<std::byte> define_gl_buffer(unsigned name, std::size_t bytes) {
    const Lock lock;
    return *(state().trial.gl_buffers[name] = {std::make_shared<Bytes>(bytes)}).storage;
}

std::span<std::byte> define_gl_texture(unsigned name, std::size_t width, std::size_t height, unsigned channel_order,
                                       unsigned channel_type) {
    const Lock lock;
    const cl_image_format format{channel_order, channel_type};
    const auto storage = std::make_shared<Bytes>(width * height * pixel_size(format));
    state().trial.gl_textures[name] = {storage, format, width, height};
    return *storage;
}

void add_gl(cl_icd_dispatch& table) {
    FAKE_ENTRY(clGetGLContextInfoKHR, gl_context_info);
    FAKE_ENTRY(clCreateFromGLBuffer, from_gl_buffer);
    FAKE_ENTRY(clCreateFromGLTexture, from_gl_texture);
    FAKE_ENTRY(clCreateFromGLRenderbuffer, from_gl_renderbuffer);
    FAKE_ENTRY(clGetGLObjectInfo, gl_object_info);
    FAKE_ENTRY(clEnqueueAcquireGLObjects, hand_over<true>);
    FAKE_ENTRY(clEnqueueReleaseGLObjects, hand_over<false>);
}

} // namespace fake
