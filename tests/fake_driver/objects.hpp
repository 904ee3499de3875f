#pragma once

// The driver's objects. None is virtual, since the loader expects the dispatch table first.

#include "fake_driver.hpp"

#include <CL/cl_icd.h>

#include <atomic>
#include <cstring>
#include <map>
#include <memory>

namespace fake {

using Bytes = std::vector<std::byte>;
using Size3 = std::array<std::size_t, 3>;

/// Thrown inside an entry point, and returned from it as the error code.
struct Failure {
    cl_int code;
};

inline void require(bool condition, cl_int code) {
    if (!condition)
        throw Failure{code};
}

/// Stays in memory after its death, so that a late use is recorded instead of crashing.
struct Object {
    const cl_icd_dispatch* dispatch = nullptr;
    Kind kind{};
    std::atomic<bool> alive = true;
    int references = 1; ///< held by callers
    int holds = 0;      ///< held by other objects and by pending commands
    unsigned generation = 0;
    std::vector<Object*> held;
    std::vector<std::function<void()>> on_death;
};

struct Answer {
    cl_int error = CL_SUCCESS;
    Bytes bytes;
};

struct Answers {
    std::map<cl_uint, Answer> by_query;

    std::string text(cl_uint query) const;
    /// An integer answer of any width, or `otherwise` where the query fails.
    cl_ulong number(cl_uint query, cl_ulong otherwise = 0) const;
};

struct DeviceTraits {
    Answers answers;
    bool compiles_lazily = false;
    bool binary_argument_info = false;
    bool drives_gl = true;
    std::size_t row_alignment = 1;
    std::string built_in_source;
};

struct PlatformDescription {
    Answers answers;
    cl_int error = CL_SUCCESS;
    std::vector<DeviceTraits> devices;
};

struct Parameter {
    std::string name, type;
    cl_kernel_arg_address_qualifier address = CL_KERNEL_ARG_ADDRESS_PRIVATE;
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
};

struct Signature {
    std::string name;
    std::vector<Parameter> parameters;
    Size3 required_group{};
};

struct GlObject {
    std::shared_ptr<Bytes> storage;
    cl_image_format format{};
    std::size_t width = 0, height = 0;
};

/// What an `Exported` refers to.
struct Payload {
    std::shared_ptr<Bytes> storage; ///< null for a semaphore
    bool signalled = false;
};

} // namespace fake

// NOLINTBEGIN(bugprone-reserved-identifier): the OpenCL headers choose these names.
struct _cl_platform_id : fake::Object {
    static constexpr auto own_kind = fake::Kind::platform;
    static constexpr cl_int invalid = CL_INVALID_PLATFORM;
    cl_icd_dispatch table{};
    fake::Answers answers;
    cl_int error = CL_SUCCESS;
    std::vector<cl_device_id> devices;
};

struct _cl_device_id : fake::Object {
    static constexpr auto own_kind = fake::Kind::device;
    static constexpr cl_int invalid = CL_INVALID_DEVICE;
    fake::DeviceTraits traits;
    cl_platform_id platform = nullptr;
    cl_device_id parent = nullptr;
    std::size_t max_group = 0;
};

struct _cl_context : fake::Object {
    static constexpr auto own_kind = fake::Kind::context;
    static constexpr cl_int invalid = CL_INVALID_CONTEXT;
    std::vector<cl_device_id> devices;
    std::vector<cl_context_properties> properties;
    bool shares_gl = false;
    std::function<void(const char*)> notify;
};

struct _cl_command_queue : fake::Object {
    static constexpr auto own_kind = fake::Kind::queue;
    static constexpr cl_int invalid = CL_INVALID_COMMAND_QUEUE;
    cl_context context = nullptr;
    cl_device_id device = nullptr;
    cl_command_queue_properties properties = 0;
    std::atomic<int> pending = 0;
    cl_int unreported = CL_SUCCESS; ///< the failure of a command that had no event
};

struct _cl_mem : fake::Object {
    static constexpr auto own_kind = fake::Kind::memory;
    static constexpr cl_int invalid = CL_INVALID_MEM_OBJECT;
    cl_context context = nullptr;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    std::shared_ptr<fake::Bytes> storage;
    std::byte* data = nullptr;
    std::size_t size = 0, offset = 0;
    cl_mem parent = nullptr;
    std::vector<void*> mappings;
    cl_image_format format{};
    cl_image_desc shape{};
    fake::Size3 extent{}, pitch{}; ///< of an image: pixels along each axis, and bytes from one to the next
    cl_GLuint gl_name = 0;
    bool imported = false;
    bool acquired = false;
};

struct _cl_semaphore_khr : fake::Object {
    static constexpr auto own_kind = fake::Kind::semaphore;
    static constexpr cl_int invalid = -1142;
    cl_device_id device = nullptr;
    std::shared_ptr<fake::Payload> payload;
};

struct _cl_sampler : fake::Object {
    static constexpr auto own_kind = fake::Kind::sampler;
    static constexpr cl_int invalid = CL_INVALID_SAMPLER;
    cl_context context = nullptr;
    cl_bool normalized = CL_FALSE;
    cl_addressing_mode addressing = 0;
    cl_filter_mode filter = 0;
};

struct _cl_program : fake::Object {
    static constexpr auto own_kind = fake::Kind::program;
    static constexpr cl_int invalid = CL_INVALID_PROGRAM;
    enum class Origin { source, binary, il, built_in, linked } origin = Origin::source;
    cl_context context = nullptr;
    std::vector<cl_device_id> devices;
    std::string text, options, log;
    cl_build_status status = CL_BUILD_NONE;
    cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;
    std::vector<fake::Signature> kernels;
};

struct _cl_kernel : fake::Object {
    static constexpr auto own_kind = fake::Kind::kernel;
    static constexpr cl_int invalid = CL_INVALID_KERNEL;
    struct Argument {
        bool is_memory = false, is_local = false;
        std::size_t size = 0; ///< 0 until it is set
        cl_mem memory = nullptr;
        std::array<std::byte, 128> value{};
    };
    cl_program program = nullptr;
    fake::Signature signature;
    std::vector<Argument> arguments;
};

struct _cl_event : fake::Object {
    static constexpr auto own_kind = fake::Kind::event;
    static constexpr cl_int invalid = CL_INVALID_EVENT;
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;
    cl_command_type type = CL_COMMAND_USER;
    cl_int status = CL_SUBMITTED;
    cl_ulong queued = 0, started = 0, ended = 0;
    std::vector<std::function<void(cl_int)>> callbacks;
};
// NOLINTEND(bugprone-reserved-identifier)
