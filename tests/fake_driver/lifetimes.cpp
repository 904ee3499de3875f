// Reference counts, and the record of their misuse.

#include "entry.hpp"

#include <utility>

namespace fake {
namespace {

std::string name_of(Kind kind) {
    constexpr std::array names{"platform", "device", "context", "queue", "memory",   "sampler",
                               "program",  "kernel", "event",   "svm",   "semaphore"};
    return names.at(static_cast<std::size_t>(kind));
}

void bury_if_unused(Object* object) {
    if (object->references > 0 || object->holds > 0)
        return;
    State& all = state();
    object->alive = false;
    if (object->generation == all.generation)
        --all.trial.live[object->kind];
    const auto farewells = std::exchange(object->on_death, {});
    all.callbacks.insert(all.callbacks.end(), farewells.rbegin(), farewells.rend());
    for (Object* other : std::exchange(object->held, {}))
        drop(other);

    if (object->kind == Kind::memory)
        static_cast<cl_mem>(object)->storage.reset();
    if (object->kind == Kind::context)
        all.trial.freed_context = static_cast<cl_context>(object);
    if (object->kind == Kind::event) {
        // A benchmark makes millions of events, so only the latest stay behind.
        constexpr std::size_t kept = 4096;
        all.dead_events.push_back(static_cast<cl_event>(object));
        if (all.dead_events.size() > kept) {
            delete all.dead_events.front();
            all.dead_events.pop_front();
        }
    }
}

template <class T>
bool is_counted(T* object) {
    if constexpr (std::is_same_v<T, _cl_device_id>)
        return object->parent != nullptr;
    return true;
}

template <class T>
cl_int retain_handle(T* object) {
    if (is_counted(use(object)))
        ++object->references;
    return CL_SUCCESS;
}

template <class T>
cl_int release_handle(T* object) {
    require(object->kind == T::own_kind, T::invalid);
    if (object->references == 0) {
        fault("double release of a " + name_of(T::own_kind));
        return T::invalid;
    }
    if (is_counted(object))
        release(object);
    return CL_SUCCESS;
}

template <class T>
cl_int call_at_death(T* object, void(CL_CALLBACK* callback)(T*, void*), void* data) {
    require(callback != nullptr, CL_INVALID_VALUE);
    use(object)->on_death.emplace_back([=] { callback(object, data); });
    return CL_SUCCESS;
}

} // namespace

void enrol(Object* object, Kind kind, Object* owner) {
    State& all = state();
    object->dispatch = owner->dispatch;
    object->kind = kind;
    object->alive = true;
    object->references = 1;
    object->generation = all.generation;
    hold(object, owner);
    ++all.trial.live[kind];
    if (kind != Kind::event)
        all.objects.push_back(object);
}

void hold(Object* holder, Object* object) {
    ++object->holds;
    holder->held.push_back(object);
}

void drop(Object* object) {
    --object->holds;
    bury_if_unused(object);
}

void release(Object* object) {
    --object->references;
    bury_if_unused(object);
}

void reject(const Object* object, Kind expected, cl_int code) {
    if (object != nullptr && object->kind == expected)
        fault("use of a " + name_of(expected) + " after its release");
    throw Failure{code};
}

std::size_t live(Kind kind) {
    const Lock lock;
    return state().trial.live[kind];
}

std::string leaks() {
    const Lock lock;
    std::string words;
    for (const auto& [kind, number] : state().trial.live)
        if (number > 0)
            words += (words.empty() ? "" : ", ") + std::to_string(number) + " " + name_of(kind);
    return words;
}

int references(const void* handle) {
    const Lock lock;
    return static_cast<const Object*>(handle)->references;
}

void reuse_context_addresses() {
    const Lock lock;
    state().trial.reuse_contexts = true;
}

void add_lifetimes(cl_icd_dispatch& table) {
    FAKE_ENTRY(clRetainDevice, retain_handle<_cl_device_id>);
    FAKE_ENTRY(clReleaseDevice, release_handle<_cl_device_id>);
    FAKE_ENTRY(clRetainContext, retain_handle<_cl_context>);
    FAKE_ENTRY(clReleaseContext, release_handle<_cl_context>);
    FAKE_ENTRY(clRetainCommandQueue, retain_handle<_cl_command_queue>);
    FAKE_ENTRY(clReleaseCommandQueue, release_handle<_cl_command_queue>);
    FAKE_ENTRY(clRetainMemObject, retain_handle<_cl_mem>);
    FAKE_ENTRY(clReleaseMemObject, release_handle<_cl_mem>);
    FAKE_ENTRY(clRetainSampler, retain_handle<_cl_sampler>);
    FAKE_ENTRY(clReleaseSampler, release_handle<_cl_sampler>);
    FAKE_ENTRY(clRetainProgram, retain_handle<_cl_program>);
    FAKE_ENTRY(clReleaseProgram, release_handle<_cl_program>);
    FAKE_ENTRY(clRetainKernel, retain_handle<_cl_kernel>);
    FAKE_ENTRY(clReleaseKernel, release_handle<_cl_kernel>);
    FAKE_ENTRY(clRetainEvent, retain_handle<_cl_event>);
    FAKE_ENTRY(clReleaseEvent, release_handle<_cl_event>);
    FAKE_ENTRY(clSetMemObjectDestructorCallback, call_at_death<_cl_mem>);
    FAKE_ENTRY(clSetContextDestructorCallback, call_at_death<_cl_context>);
}

} // namespace fake
