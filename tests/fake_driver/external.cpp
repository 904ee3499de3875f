// Memory and semaphores that are imported from file descriptors, over the objects that a test exports.

#include "entry.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace fake {
namespace {

// Older headers lack these codes, or have the provisional ones.
constexpr cl_ulong memory_opaque_fd = 0x2060, memory_dma_buf = 0x2067, memory_devices = 0x2051;
constexpr cl_ulong semaphore_opaque_fd = 0x2055, semaphore_devices = 0x2053, semaphore_type = 0x203D, binary_type = 1;
constexpr cl_command_type acquire_command = 0x2047, release_command = 0x2048;
constexpr cl_command_type signal_command = 0x2043;

/// Each export is a file of its own, and its duplicates have the same inode. Gives null for any other descriptor.
std::shared_ptr<Payload>& payload_of(int fd) {
    static auto* const payloads = new std::map<ino_t, std::shared_ptr<Payload>>;
    struct stat facts {};
    return (*payloads)[fstat(fd, &facts) == 0 ? facts.st_ino : 0];
}

int export_payload(std::shared_ptr<Bytes> storage) {
    const Lock lock;
    const int fd = memfd_create("exported", MFD_CLOEXEC);
    payload_of(fd) = std::make_shared<Payload>(Payload{std::move(storage)});
    return fd;
}

/// The properties of an import.
struct Request {
    cl_ulong type = 0;
    int fd = -1;
    cl_device_id device = nullptr;
    std::shared_ptr<Payload> payload;

    Request(cl_context context, const cl_ulong* property, cl_ulong device_list) {
        static const std::map<cl_ulong, std::string> extensions{
            {memory_opaque_fd, "cl_khr_external_memory_opaque_fd"},
            {memory_dma_buf, "cl_khr_external_memory_dma_buf"},
            {semaphore_opaque_fd, "cl_khr_external_semaphore_opaque_fd"}};
        device = use(context)->devices.front();
        std::string extension;
        for (; property != nullptr && *property != 0; property += 2) {
            if (*property == semaphore_type) {
                type = property[1];
            } else if (*property == device_list) {
                std::memcpy(&device, ++property, sizeof(cl_device_id));
                require(property[1] == 0 && std::ranges::count(context->devices, device) == 1, CL_INVALID_DEVICE);
            } else {
                require(extensions.contains(*property) && extension.empty(), CL_INVALID_PROPERTY);
                extension = extensions.at(*property);
                fd = static_cast<int>(property[1]);
            }
        }
        require(device->traits.answers.text(CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos,
                CL_INVALID_PROPERTY);
        payload = payload_of(fd);
        require(payload && (payload->storage != nullptr) == (device_list == memory_devices), CL_INVALID_PROPERTY);
    }

    void give_descriptor_to(Object* object) const {
        object->on_death.emplace_back([own = fd, expected = payload] {
            const Lock lock;
            if (payload_of(own) == expected)
                close(own);
            else
                fault("the descriptor of an import was closed by another");
        });
    }

    cl_mem finish(cl_mem memory, cl_mem_flags flags) const {
        memory->flags = flags;
        memory->storage = payload->storage;
        memory->imported = true;
        give_descriptor_to(memory);
        return memory;
    }
};

cl_mem import_buffer(cl_context context, const cl_ulong* properties, cl_mem_flags flags, std::size_t size, void*,
                     cl_int*) {
    const Request request{context, properties, memory_devices};
    Bytes& bytes = *request.payload->storage;
    require(size <= bytes.size(), CL_INVALID_BUFFER_SIZE);
    return request.finish(make_memory(context, CL_MEM_USE_HOST_PTR, size, bytes.data()), flags);
}

cl_mem import_image(cl_context context, const cl_ulong* properties, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* shape, void*, cl_int* code) {
    const Request request{context, properties, memory_devices};
    Bytes& bytes = *request.payload->storage;
    const std::size_t row = std::max(shape->image_row_pitch, shape->image_width * pixel_size(*format));
    require(row * shape->image_height <= bytes.size(), CL_INVALID_IMAGE_SIZE);
    return request.finish(create_image(context, CL_MEM_USE_HOST_PTR, format, shape, bytes.data(), code), flags);
}

template <bool acquire>
cl_int hand_over_imported(cl_command_queue queue, cl_uint size, const cl_mem* objects, cl_uint number,
                          const cl_event* waits, cl_event* event) {
    for (cl_mem memory : std::span{objects, size})
        require(use(memory)->imported, CL_INVALID_MEM_OBJECT);
    enqueue(queue, acquire ? acquire_command : release_command, {number, waits, event});
    for (cl_mem memory : std::span{objects, size})
        if (std::exchange(memory->acquired, acquire) == acquire)
            fault(acquire ? "the imported memory is acquired already" : "the imported memory is not acquired");
    return CL_SUCCESS;
}

_cl_semaphore_khr* import_semaphore(cl_context context, const cl_ulong* properties, cl_int*) {
    const Request request{context, properties, semaphore_devices};
    require(request.type == binary_type, CL_INVALID_VALUE);
    auto* semaphore = make<_cl_semaphore_khr>(context);
    semaphore->device = request.device;
    semaphore->payload = request.payload;
    request.give_descriptor_to(semaphore);
    return semaphore;
}

cl_int release_semaphore(_cl_semaphore_khr* semaphore) {
    release(use(semaphore));
    return CL_SUCCESS;
}

template <bool signals>
cl_int use_semaphore(cl_command_queue queue, cl_uint size, _cl_semaphore_khr* const* semaphores, const cl_ulong*,
                     cl_uint number, const cl_event* waits, cl_event* event) {
    require(size == 1, CL_INVALID_VALUE);
    require(use(*semaphores)->device == use(queue)->device, CL_INVALID_COMMAND_QUEUE);
    const auto payload = (*semaphores)->payload;
    return enqueue(
        queue, signals ? signal_command : semaphore_wait_command, {number, waits, event}, {},
        [payload] { payload->signalled = signals; }, CL_FALSE, [payload] { return signals || payload->signalled; });
}

std::map<std::string_view, void*>& external_functions() {
    static auto* const functions = new std::map<std::string_view, void*>;
    return *functions;
}

template <auto function>
void add_external_function(const char* name) {
    external_functions()[name] = reinterpret_cast<void*>(entry<function>(name));
}

} // namespace

Exported::Exported() : fd_{export_payload(nullptr)} {}

Exported::Exported(std::size_t bytes) : fd_{export_payload(std::make_shared<Bytes>(bytes))} {}

Exported::~Exported() { close(fd_); }

std::span<std::byte> Exported::memory() const {
    const Lock lock;
    return *payload_of(fd_)->storage;
}

void Exported::signal() const {
    const Lock lock;
    payload_of(fd_)->signalled = true;
    run_ready_commands();
}

bool Exported::take_signal() const {
    const Lock lock;
    return std::exchange(payload_of(fd_)->signalled, false);
}

void* external_function(std::string_view name) {
    const auto found = external_functions().find(name);
    return found != external_functions().end() ? found->second : nullptr;
}

void add_external(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateBufferWithProperties, import_buffer);
    FAKE_ENTRY(clCreateImageWithProperties, import_image);
    add_external_function<hand_over_imported<true>>("clEnqueueAcquireExternalMemObjectsKHR");
    add_external_function<hand_over_imported<false>>("clEnqueueReleaseExternalMemObjectsKHR");
    add_external_function<import_semaphore>("clCreateSemaphoreWithPropertiesKHR");
    add_external_function<release_semaphore>("clReleaseSemaphoreKHR");
    add_external_function<use_semaphore<false>>("clEnqueueWaitSemaphoresKHR");
    add_external_function<use_semaphore<true>>("clEnqueueSignalSemaphoresKHR");
}

} // namespace fake
