// Usage: host SCENARIO PLUGIN OTHER_PLUGIN. Each scenario needs a process of its own; scenarios.py runs them.
#include "busy.hpp"
#include "library.hpp"

#include <cleat/algorithm/scratch.hpp>
#include <cleat/cleat.hpp>

#include <future>
#include <map>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#define EXPECT(...) ((__VA_ARGS__) ? void() : throw std::logic_error{"not so: " #__VA_ARGS__})

namespace {

using namespace cleat;
using Ints = std::vector<int>;

const char* plugin_path = nullptr;
const char* other_path = nullptr;
std::optional<Busy> global;

/// The last copy of the queue must not wait, as only this thread can open the gate.
void drop_behind_gate(Queue queue, const UserEvent& gate) {
    const Buffer<int> values{queue, Ints{0, 0}};
    const Event filled = values.fill(queue.async(gate), 7);
    queue.reset();
    gate.complete();
    filled.wait();
    EXPECT(values.read(Queue{values.context()}) == Ints{7, 7});
}

void gates() {
    const Library library{plugin_path};
    Queue theirs = library->make_queue();
    const UserEvent own_gate{theirs.context()};
    drop_behind_gate(std::move(theirs), own_gate);

    Queue own{best_device()};
    const UserEvent their_gate = library->make_gate(own.context());
    drop_behind_gate(std::move(own), their_gate);
}

/// Neither has been handed anything by the host, and the one that was loaded first is gone.
void late_plugin() {
    const Library first{plugin_path};
    const Library second{other_path};
    Queue queue = second->make_queue();
    EXPECT(first.close());
    const UserEvent gate = Library { plugin_path } -> make_gate(queue.context());
    drop_behind_gate(std::move(queue), gate);
}

void callback() {
    static std::promise<bool> seen;
    const Queue queue{best_device()};
    const UserEvent gate{queue.context()};
    Library {
        plugin_path
        } -> call_back(queue.marker(gate), [] { seen.set_value(detail::process().inside_callback()); });
    gate.complete();
    queue.finish();
    EXPECT(seen.get_future().get());
    EXPECT(!detail::process().inside_callback());
}

void scratch() {
    const Library library{plugin_path};
    const Queue queue{best_device()};
    const Buffer<int> keys{queue, Ints{3, 1, 2}};
    library->sort(queue, keys);
    EXPECT(keys.read(queue) == Ints{1, 2, 3});
    EXPECT(queue.context().allocated_bytes() > keys.size_bytes());
    release_scratch(queue.context());
    EXPECT(queue.context().allocated_bytes() == keys.size_bytes());
}

void unload_after_use() {
    const Queue queue{best_device()};
    const Buffer<int> values{queue, Ints{3, 1, 2}};
    const Library library{plugin_path};
    EXPECT(library->reduce(queue, values) == 6);
    library.close();
    EXPECT(Library { other_path } -> reduce(queue, values) == 6);
}

void unload_after_source() {
    const Library library{plugin_path};
    const Source source = library->make_source();
    library.close();
    EXPECT(Program{Context{best_device()}, source}.has_kernel("first"));
}

void unload_unused() {
    EXPECT(Library{plugin_path}.close());
    const Library library{plugin_path};
    const Queue queue{best_device()};
    EXPECT(library.close());

    const Library later{plugin_path};
    later->finish(queue);
    EXPECT(later.close());
}

void use_while_unloading() {
    for (int round = 0; round < 2; ++round) { // before the host has used cleat, and after
        const Library library{plugin_path};
        library->use_when_unloaded();
        library.close();
        const Queue queue{best_device()};
        EXPECT(Buffer<int>{queue, Ints{4}}.read_at(queue, 0) == 4);
    }
}

void error() {
    const Library library{plugin_path};
    std::string log;
    try {
        library->fail_to_build(Context{best_device()});
    } catch (const BuildError& thrown) {
        library.close();
        log = thrown.log();
    }
    EXPECT(log.find("error") != std::string::npos);
}

void own_state() {
    const Library library{plugin_path};
    const Context context{best_device()};
    context.slot<Counter>().count = 10;
    EXPECT(library->count(context) == 1);
    EXPECT(library->count(context) == 2);

    static int messages = 0;
    set_log_sink([](LogLevel, std::string_view) { ++messages; });
    library->log();
    EXPECT(messages == 0);
}

void two_queues() {
    for (const Queue& queue : {Queue{best_device()}, Library{plugin_path} -> make_queue()})
        Buffer<int>{queue.context(), 1}.fill(queue, 1);
}

void builds() {
    const Context context{best_device()};
    const std::vector<Source> sources{"kernel void first(int x) {}", "kernel void second(int x) {}"};
    EXPECT(build_all(context, sources).size() == 2);
    EXPECT(cleat::link({Module{context, sources[0]}}).has_kernel("first"));
}

void load_on_worker() {
    std::thread{[] {
        Library { plugin_path } -> leave_work_running();
    }}.join();
}

void worker_exits() {
    global.emplace();
    std::thread{[] { std::exit(0); }}.join();
}

/// The child goes on from here too, and ends by returning from main.
void fork_and(void (*in_child)(const Busy&)) {
    const Busy busy;
    global.emplace();
    const pid_t child = fork();
    if (child == 0)
        return in_child(busy);
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT(status == 0);
    EXPECT(busy.x.read_at(busy.queue, 0) > 1);
}

void expect_refusal(const std::function<void()>& use) {
    std::string message;
    try {
        use();
    } catch (const Error& thrown) {
        message = thrown.what();
    }
    if (message.find("child of a fork") == std::string::npos)
        throw std::logic_error{"not refused as a fork: " + message};
}

void use_parents_objects(const Busy& busy) {
    expect_refusal([&] { busy.queue.finish(); });
    expect_refusal([&] { static_cast<void>(busy.queue.marker()); });
    expect_refusal([&] { static_cast<void>(busy.x.read(busy.queue)); });
    expect_refusal([&] { busy.x.fill(busy.queue.async(), 0); });
    expect_refusal([&] { Kernel{busy.program, "start"}; });
    expect_refusal([&] { Program{busy.queue.context(), "kernel void other() {}"}; });
    expect_refusal([&] { Queue{busy.queue.device()}; });
    expect_refusal([] {
        Library { plugin_path } -> make_queue();
    });
}

void fork_first() {
    const pid_t child = fork();
    const Queue queue{best_device()};
    EXPECT(Buffer<int>{queue, Ints{4}}.read_at(queue, 0) == 4);
    int status = 0;
    if (child != 0)
        waitpid(child, &status, 0);
    EXPECT(status == 0);
}

} // namespace

int main(int, char** argv) try {
    plugin_path = argv[2];
    other_path = argv[3];
    const std::map<std::string_view, void (*)()> scenarios{
        {"gates", gates},
        {"late-plugin", late_plugin},
        {"callback", callback},
        {"scratch", scratch},
        {"unload-after-use", unload_after_use},
        {"unload-after-source", unload_after_source},
        {"unload-unused", unload_unused},
        {"use-while-unloading", use_while_unloading},
        {"error", error},
        {"own-state", own_state},
        {"two-queues", two_queues},
        {"builds", builds},
        {"load-on-worker", load_on_worker},
        {"worker-exits", worker_exits},
        {"child-returns", [] { fork_and([](const Busy&) {}); }},
        {"child-uses", [] { fork_and(use_parents_objects); }},
        {"fork-first", fork_first},
    };
    scenarios.at(argv[1])();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
