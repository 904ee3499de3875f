// Counting, logging and failing calls.

#include "entry.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

namespace fake {
namespace {

Counter& counter_of(std::string_view call) {
    for (Counter* counter : counters())
        if (counter->name == call)
            return *counter;
    throw std::invalid_argument("the fake driver has no entry point " + std::string(call));
}

cl_int due_failure(std::string_view call, bool on_device) {
    Trial& trial = state().trial;
    for (Rule& rule : trial.rules) {
        if (rule.call != call || rule.on_device != on_device || rule.times == 0)
            continue;
        if (rule.skip > 0) {
            --rule.skip;
            continue;
        }
        if (rule.times != always)
            --rule.times;
        trial.last_failed = call;
        return rule.code;
    }
    return CL_SUCCESS;
}

void add_rule(Rule rule) {
    const Lock lock;
    counter_of(rule.call);
    state().trial.rules.push_back(std::move(rule));
    watching = true;
}

} // namespace

Lock::Lock() { state().mutex.lock(); }

Lock::~Lock() {
    const auto due = std::exchange(state().callbacks, {});
    state().mutex.unlock();
    for (const auto& callback : due)
        callback();
}

void watch(const char* call) {
    if (!watching)
        return;
    Trial& trial = state().trial;
    const std::string_view name = call;
    if (trial.logging)
        trial.log.emplace_back(name);
    if (trial.hook)
        trial.hook(name);
    const bool releases = name.starts_with("clRelease") || name == "clSVMFree";
    if (trial.countdown > 0 && !releases && --trial.countdown == 0) {
        trial.last_failed = name;
        throw Failure{trial.countdown_code};
    }
    const cl_int code = due_failure(name, false);
    require(code == CL_SUCCESS, code);
}

cl_int device_status() { return due_failure(current_call, true); }

void fault(std::string_view what) { state().trial.faults.push_back(current_call + (": " + std::string(what))); }

void fail(std::string_view call, int code, int skip, int times) {
    add_rule({std::string(call), code, skip, times, false});
}

void fail_on_device(std::string_view call, int status, int skip) {
    add_rule({std::string(call), status, skip, 1, true});
}

void fail_nth(std::size_t n, int code) {
    const Lock lock;
    state().trial.countdown = n;
    state().trial.countdown_code = code;
    state().trial.last_failed.clear();
    watching = true;
}

std::string last_failed() {
    const Lock lock;
    return state().trial.last_failed;
}

void stop_failing() {
    const Lock lock;
    state().trial.rules.clear();
    state().trial.countdown = 0;
}

std::size_t calls(std::string_view call) {
    const Lock lock;
    return counter_of(call).calls;
}

std::size_t total_calls() {
    const Lock lock;
    return std::accumulate(counters().begin(), counters().end(), std::size_t{0},
                           [](std::size_t sum, const Counter* counter) { return sum + counter->calls; });
}

void reset_calls() {
    const Lock lock;
    for (Counter* counter : counters())
        counter->calls = 0;
    state().trial.log.clear();
    state().trial.launches.clear();
}

void start_log() {
    const Lock lock;
    state().trial.log.clear();
    state().trial.launches.clear();
    state().trial.logging = true;
    watching = true;
}

std::vector<std::string> call_log() {
    const Lock lock;
    return state().trial.log;
}

std::vector<Launch> launches() {
    const Lock lock;
    return state().trial.launches;
}

void note(std::string_view line) {
    const Lock lock;
    state().trial.log.emplace_back(line);
}

void on_call(std::function<void(std::string_view)> hook) {
    const Lock lock;
    state().trial.hook = std::move(hook);
    watching = true;
}

void preprocess_with(std::function<std::string(const std::string&)> preprocess) {
    const Lock lock;
    state().trial.preprocess = std::move(preprocess);
}

std::vector<std::string> faults() {
    const Lock lock;
    return state().trial.faults;
}

} // namespace fake
