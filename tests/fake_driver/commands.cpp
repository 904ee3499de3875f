// The running of commands, and their events. Every queue runs in order, which an out-of-order queue may do too.

#include "entry.hpp"

#include <chrono>
#include <list>
#include <utility>

namespace fake {
namespace {

struct Command {
    cl_event event;
    std::vector<cl_event> waits;
    std::vector<Object*> held;
    std::function<void()> work;
    cl_int status;
    bool reported;
    std::function<bool()> is_ready;
    std::vector<cl_event> hidden_by; ///< The event shows the command's end only once these events have ended.
    bool has_run = false;
};

std::list<Command>& pending() {
    static auto* commands = new std::list<Command>;
    return *commands;
}

cl_ulong now() { return static_cast<cl_ulong>(std::chrono::steady_clock::now().time_since_epoch().count()); }

bool is_done(cl_event event) { return event->status <= CL_COMPLETE; }

void schedule_callbacks(cl_event event) {
    for (auto& callback : std::exchange(event->callbacks, {}))
        state().callbacks.emplace_back([event, status = event->status, call = std::move(callback)] {
            call(status);
            const Lock lock;
            drop(event);
        });
}

void run(Command& command) {
    cl_event event = command.event;
    for (cl_event wait : command.waits)
        if (wait->status < 0)
            command.status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    event->started = now();
    if (command.status == CL_COMPLETE && command.work)
        command.work();
    event->ended = std::max(now(), event->started + 1);
    if (command.status < 0 && !command.reported)
        event->queue->unreported = command.status;
    --event->queue->pending;
    command.has_run = true;
}

void show_end(const Command& command) {
    command.event->status = command.status;
    schedule_callbacks(command.event);
    for (Object* object : command.held)
        drop(object);
}

/// Returns the pending waits for semaphores that hide the end of a new command, if the test has asked for that.
std::vector<cl_event> waits_that_hide(cl_context context, cl_command_type type) {
    std::vector<cl_event> waits;
    if (state().trial.hides_ends &&
        (type == CL_COMMAND_NDRANGE_KERNEL || type == CL_COMMAND_FILL_BUFFER || type == CL_COMMAND_MARKER ||
         type == CL_COMMAND_BARRIER || type == CL_COMMAND_UNMAP_MEM_OBJECT))
        for (const Command& command : pending())
            if (command.event->context == context && command.event->type == semaphore_wait_command)
                waits.push_back(command.event);
    return waits;
}

/// One pass is enough, since a command waits only for earlier ones.
void run_what_is_ready() {
    std::vector<cl_command_queue> blocked;
    for (auto command = pending().begin(); command != pending().end();) {
        cl_command_queue queue = command->event->queue;
        const bool in_order = (queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
        const auto is_met = [&](cl_event wait) { return is_done(wait) || (in_order && wait->queue == queue); };
        if (!command->has_run && std::count(blocked.begin(), blocked.end(), queue) == 0 &&
            std::ranges::all_of(command->waits, is_met) && (!command->is_ready || command->is_ready()))
            run(*command);
        if (!command->has_run)
            blocked.push_back(queue);
        if (command->has_run && std::ranges::all_of(command->hidden_by, is_done)) {
            show_end(*command);
            command = pending().erase(command);
        } else {
            ++command;
        }
    }
    state().progress.notify_all();
}

cl_int wait_for(cl_event event) {
    state().progress.wait(state().mutex, [&] { return is_done(event); });
    return event->status < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int wait_for_events(cl_uint number, const cl_event* events) {
    cl_int code = CL_SUCCESS;
    for (cl_event event : std::span{events, number})
        code = std::min(code, wait_for(use(event)));
    return code;
}

cl_int flush(cl_command_queue queue) {
    use(queue);
    return CL_SUCCESS;
}

cl_int finish(cl_command_queue queue) {
    use(queue);
    state().progress.wait(state().mutex, [&] { return queue->pending == 0; });
    return std::exchange(queue->unreported, CL_SUCCESS);
}

template <cl_command_type type>
cl_int enqueue_nothing(cl_command_queue queue, cl_uint number, const cl_event* waits, cl_event* event) {
    return enqueue(queue, type, {number, waits, event});
}

cl_event create_user_event(cl_context context, cl_int*) {
    auto* event = make<_cl_event>(use(context));
    event->context = context;
    return event;
}

cl_int set_user_event_status(cl_event event, cl_int status) {
    require(use(event)->type == CL_COMMAND_USER, CL_INVALID_EVENT);
    require(status <= CL_COMPLETE, CL_INVALID_VALUE);
    require(!is_done(event), CL_INVALID_OPERATION);
    event->status = status;
    schedule_callbacks(event);
    run_what_is_ready();
    return CL_SUCCESS;
}

cl_int set_event_callback(cl_event event, cl_int when, void(CL_CALLBACK* callback)(cl_event, cl_int, void*),
                          void* data) {
    require(callback != nullptr && when >= CL_COMPLETE && when <= CL_SUBMITTED, CL_INVALID_VALUE);
    ++use(event)->holds;
    event->callbacks.emplace_back([=](cl_int status) { callback(event, status < 0 ? status : when, data); });
    if (is_done(event))
        schedule_callbacks(event);
    return CL_SUCCESS;
}

cl_int event_info(cl_event event, cl_event_info query, std::size_t capacity, void* out, std::size_t* size) {
    const Reply reply{capacity, out, size};
    use(event);
    switch (query) {
    case CL_EVENT_COMMAND_QUEUE: return reply.value(event->queue);
    case CL_EVENT_CONTEXT: return reply.value(event->context);
    case CL_EVENT_COMMAND_TYPE: return reply.value(event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return reply.value(event->status);
    case CL_EVENT_REFERENCE_COUNT: return reply.value(event->references);
    default: return CL_INVALID_VALUE;
    }
}

cl_int profiling_info(cl_event event, cl_profiling_info query, std::size_t capacity, void* out, std::size_t* size) {
    const Reply reply{capacity, out, size};
    require(use(event)->queue != nullptr && (event->queue->properties & CL_QUEUE_PROFILING_ENABLE) != 0 &&
                event->status == CL_COMPLETE,
            CL_PROFILING_INFO_NOT_AVAILABLE);
    switch (query) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT: return reply.value(event->queued);
    case CL_PROFILING_COMMAND_START: return reply.value(event->started);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE: return reply.value(event->ended);
    default: return CL_INVALID_VALUE;
    }
}

} // namespace

void run_ready_commands() { run_what_is_ready(); }

void hide_ends_behind_semaphores() {
    const Lock lock;
    state().trial.hides_ends = true;
}

cl_int enqueue(cl_command_queue queue, cl_command_type type, Events events, const std::vector<cl_mem>& uses,
               std::function<void()> work, cl_bool blocking, std::function<bool()> is_ready) {
    use(queue);
    require((events.count == 0) == (events.waits == nullptr), CL_INVALID_EVENT_WAIT_LIST);
    const std::vector<cl_event> waits(events.waits, events.waits + events.count);
    for (cl_event wait : waits)
        require(use(wait, CL_INVALID_EVENT_WAIT_LIST)->context == queue->context, CL_INVALID_CONTEXT);
    for (cl_mem memory : uses) {
        require(use(memory)->context == queue->context, CL_INVALID_CONTEXT);
        if (memory->gl_name != 0 && !memory->acquired)
            fault("use of an OpenGL object that is not acquired");
        if (cl_mem root = memory->parent != nullptr ? memory->parent : memory; root->imported && !root->acquired)
            fault("use of imported memory that is not acquired");
    }

    auto* event = make<_cl_event>(queue);
    event->context = queue->context;
    event->queue = queue;
    event->type = type;
    event->queued = now();
    std::vector<Object*> held{event};
    held.insert(held.end(), waits.begin(), waits.end());
    const std::vector<cl_event> hidden_by = waits_that_hide(queue->context, type);
    held.insert(held.end(), hidden_by.begin(), hidden_by.end());
    held.insert(held.end(), uses.begin(), uses.end());
    for (Object* object : held)
        ++object->holds;
    ++queue->pending;
    pending().push_back({event, waits, held, std::move(work), device_status(), events.out != nullptr || blocking != 0,
                         std::move(is_ready), hidden_by});
    run_what_is_ready();

    const cl_int code = blocking != CL_FALSE ? wait_for(event) : CL_SUCCESS;
    if (events.out != nullptr && code == CL_SUCCESS)
        *events.out = event;
    else
        release(event);
    require(code == CL_SUCCESS, code);
    return code;
}

void add_commands(cl_icd_dispatch& table) {
    FAKE_ENTRY(clFlush, flush);
    FAKE_ENTRY(clFinish, finish);
    FAKE_ENTRY(clWaitForEvents, wait_for_events);
    FAKE_ENTRY(clEnqueueMarkerWithWaitList, enqueue_nothing<CL_COMMAND_MARKER>);
    FAKE_ENTRY(clEnqueueBarrierWithWaitList, enqueue_nothing<CL_COMMAND_BARRIER>);
    FAKE_ENTRY(clCreateUserEvent, create_user_event);
    FAKE_ENTRY(clSetUserEventStatus, set_user_event_status);
    FAKE_ENTRY(clSetEventCallback, set_event_callback);
    FAKE_ENTRY(clGetEventInfo, event_info);
    FAKE_ENTRY(clGetEventProfilingInfo, profiling_info);
}

} // namespace fake
