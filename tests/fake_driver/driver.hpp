#pragma once

// What the driver's files share: its state, the wrapper round each entry point, and lifetimes.

#include "objects.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <type_traits>

namespace fake {

struct Counter {
    const char* name = "";
    std::atomic<std::size_t> calls = 0;
};

struct Rule {
    std::string call;
    cl_int code;
    int skip, times;
    bool on_device;
};

/// What load() forgets.
struct Trial {
    std::vector<Rule> rules;
    std::size_t countdown = 0;
    cl_int countdown_code = CL_SUCCESS;
    std::string last_failed;
    bool logging = false;
    std::vector<std::string> log, faults;
    std::vector<Launch> launches;
    std::function<void(std::string_view)> hook;
    std::function<std::string(const std::string&)> preprocess;
    std::map<Kind, std::size_t> live;
    bool reuse_contexts = false;
    bool hides_ends = false;
    cl_context freed_context = nullptr;
    std::map<cl_GLuint, GlObject> gl_buffers, gl_textures;
};

struct State {
    std::mutex mutex;
    std::condition_variable_any progress;
    std::vector<std::function<void()>> callbacks; ///< the caller's, to run once the mutex is free
    cl_icd_dispatch table{};
    std::array<_cl_platform_id, max_platforms> platforms;
    std::size_t platforms_in_use = 0, platforms_for_loader = max_platforms;
    unsigned generation = 0;
    std::vector<Object*> objects; ///< all but events; keeps the dead reachable, for leak checkers
    std::deque<cl_event> dead_events;
    std::map<void*, unsigned> svm; ///< each allocation, and its generation
    Trial trial;
};

/// Never destroyed, as statics of the program under test may release objects at exit.
State& state();
/// Whether any failure, log or hook is set. While none is, a launch takes no lock.
inline std::atomic<bool> watching = false;
inline Counter platform_list_counter{"clGetPlatformIDs"};

/// Holds the driver's mutex, and runs the callbacks that fell due after giving it up.
struct Lock {
    Lock();
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
};

// calls.cpp
/// Logs a call and throws the failure that is set for it. Needs the lock.
void watch(const char* call);
/// The status with which the current call's command is to end. Needs the lock.
cl_int device_status();
void fault(std::string_view what);

// lifetimes.cpp
void enrol(Object* object, Kind kind, Object* owner);
void hold(Object* holder, Object* object);
void drop(Object* object);
void release(Object* object);
[[noreturn]] void reject(const Object* object, Kind expected, cl_int code);

template <class T>
T* make(Object* owner) {
    auto* object = new T;
    enrol(object, T::own_kind, owner);
    return object;
}

inline bool is_usable(const Object* object, Kind kind) {
    return object != nullptr && object->kind == kind && object->alive.load(std::memory_order_relaxed);
}

template <class T>
T* use(T* object, cl_int code = T::invalid) {
    if (!is_usable(object, T::own_kind))
        reject(object, T::own_kind, code);
    return object;
}

/// The last three parameters of every clGet*Info.
struct Reply {
    std::size_t capacity;
    void* out;
    std::size_t* size_out;

    cl_int bytes(const void* data, std::size_t size) const;
    cl_int from(const Answers& answers, cl_uint query) const;
    cl_int text(const std::string& value) const { return bytes(value.c_str(), value.size() + 1); }
    template <class T>
    cl_int value(const T& item) const {
        return list(std::array{item});
    }
    template <class List>
    cl_int list(const List& items) const {
        return bytes(items.data(), std::as_bytes(std::span{items}).size());
    }
};

/// The last three parameters of every clEnqueue*.
struct Events {
    cl_uint count;
    const cl_event* waits;
    cl_event* out;
};

// commands.cpp
/// Runs `work` now, or once its events are complete and `is_ready` allows, and keeps `uses` alive until then.
cl_int enqueue(cl_command_queue queue, cl_command_type type, Events events, const std::vector<cl_mem>& uses = {},
               std::function<void()> work = {}, cl_bool blocking = CL_FALSE, std::function<bool()> is_ready = {});
/// To call when a command's `is_ready` may have changed.
void run_ready_commands();

// external.cpp
inline constexpr cl_command_type semaphore_wait_command = 0x2042;
/// The function of an extension for external memory or semaphores, or null.
void* external_function(std::string_view name);

// buffers.cpp, formats.cpp, images.cpp
cl_mem make_memory(cl_context context, cl_mem_flags flags, std::size_t size, void* host);
void copy_box(std::byte* to, Size3 to_pitch, const std::byte* from, Size3 from_pitch, Size3 box);
void fill(void* to, std::size_t size, const Bytes& pattern);
Bytes bytes_of(const void* data, std::size_t size);
std::size_t pixel_size(const cl_image_format& format);
std::vector<cl_image_format> image_formats();
Bytes encode_pixel(const cl_image_format& format, const void* colour);
cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                    void* host, cl_int* code);

// source.cpp
std::vector<Signature> parse_kernels(std::string_view source);
/// A compiler's message for the first `#error` outside any `#if`, or "".
std::string find_error(std::string_view source);

// description.cpp, platforms.cpp, contexts.cpp, gl.cpp
std::vector<PlatformDescription> parse_description(std::string_view json);
void apply_changes(DeviceTraits& device, std::string_view json);
std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type);
cl_platform_id platform_in(const cl_context_properties* properties);
bool has_gl_sharing(cl_device_id device);

// Each file puts its entry points in the table.
void add_platforms(cl_icd_dispatch& table);
void add_contexts(cl_icd_dispatch& table);
void add_lifetimes(cl_icd_dispatch& table);
void add_commands(cl_icd_dispatch& table);
void add_buffers(cl_icd_dispatch& table);
void add_images(cl_icd_dispatch& table);
void add_svm(cl_icd_dispatch& table);
void add_gl(cl_icd_dispatch& table);
void add_external(cl_icd_dispatch& table);
void add_programs(cl_icd_dispatch& table);
void add_kernels(cl_icd_dispatch& table);
void add_launches(cl_icd_dispatch& table);

} // namespace fake
