// What no real runtime here can show: other machines, failures, and when things are freed.
#include "fake_driver/fake_driver.hpp"
#include "support/test.hpp"

#include <cleat/cleat.hpp>

#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr const char* source = "kernel void peek(global const int* v) {} kernel void poke(global int* v, uchar k) {}";
constexpr const char* with_svm = R"({"CL_DEVICE_SVM_CAPABILITIES": 1})";

std::string device_names(const cleat::Workspace& cl) {
    std::string names;
    for (const cleat::Device& device : cl.devices())
        names += device.name();
    return names;
}

} // namespace

TEST_CASE("a Workspace takes the best devices of one platform") {
    fake::load(R"({"platforms": [
        {"devices": [{"CL_DEVICE_NAME": "C", "CL_DEVICE_MAX_COMPUTE_UNITS": 10},
                     {"CL_DEVICE_NAME": "D", "CL_DEVICE_MAX_COMPUTE_UNITS": 5},
                     {"CL_DEVICE_NAME": "B", "CL_DEVICE_MAX_COMPUTE_UNITS": 20}]},
        {"devices": [{"CL_DEVICE_NAME": "A", "CL_DEVICE_MAX_COMPUTE_UNITS": 40}]}]})");
    CHECK(device_names(cleat::Workspace{}) == "A");
    CHECK(device_names(cleat::Workspace{{}, 2}) == "BC");
    CHECK_ERROR((cleat::Workspace{{}, 4}), "4 devices", "A [", "D [");
    CHECK(fake::leaks().empty());
}

TEST_CASE("failing devices and empty platforms are logged and skipped") {
    fake::load(R"({"platforms": [
        {"CL_PLATFORM_NAME": "Empty"}, {"error": -5},
        {"CL_PLATFORM_NAME": "Mixed", "devices": [{"CL_DEVICE_NAME": "A"},
            {"CL_DEVICE_NAME": "Off", "CL_DEVICE_AVAILABLE": false},
            {"CL_DEVICE_NAME": "Mute", "CL_DEVICE_LOCAL_MEM_SIZE": {"error": -5}}, {"CL_DEVICE_NAME": "B"}]},
        {"CL_PLATFORM_NAME": "Ancient", "devices": [{"CL_DEVICE_NAME": "Old", "CL_DEVICE_VERSION": "OpenCL 1.1"}]},
        {"devices": [{"CL_DEVICE_NAME": "C", "CL_DEVICE_TYPE": "cpu"}]}]})");
    const test::LogCapture log;
    const std::vector<cleat::Workspace> all = cleat::platform_workspaces();
    REQUIRE(all.size() == 2);
    CHECK(device_names(all[0]) == "AB");
    CHECK(device_names(all[1]) == "C");
    for (const char* name : {"\"Empty\"", "\"Off\"", "\"Mute\"", "\"Old\"", "\"Ancient\""})
        CHECK(log.holds(name));
    CHECK(cleat::platform_workspaces(cleat::DeviceType::cpu).size() == 1);

    fake::fail("clCreateContext", CL_OUT_OF_RESOURCES);
    CHECK(cleat::platform_workspaces().empty());
    CHECK(log.holds("CL_OUT_OF_RESOURCES"));
}

TEST_CASE("a Workspace finishes every queue even if one fails") {
    fake::load(R"({"platforms": [{"devices": [{}, {}]}]})");
    const cleat::Workspace cl{{}, 2};
    fake::fail("clFinish", CL_OUT_OF_RESOURCES, 0, 1);
    CHECK_ERROR(cl.finish(), "CL_OUT_OF_RESOURCES");
    CHECK(fake::calls("clFinish") == 2);
}

TEST_CASE("a reload that fails at its last kernel keeps every old one") {
    fake::load();
    const cleat::Workspace cl;
    const cleat::Program program = cl.load(source);
    const std::vector old{cl.kernel("peek"), cl.kernel("poke")};
    fake::fail("clCreateKernel", CL_OUT_OF_HOST_MEMORY, 1);
    CHECK_ERROR(cl.load(program), "CL_OUT_OF_HOST_MEMORY");
    CHECK(std::vector{cl.kernel("peek"), cl.kernel("poke")} == old);
}

TEST_CASE("the process's workspace is made on request, and can be replaced") {
    fake::load();
    const cleat::Workspace own;
    own.load(source);
    CHECK(fake::calls("clCreateContext") == 1);
    CHECK(cleat::process_workspace() == cleat::process_workspace());
    CHECK(cleat::process_workspace() != own);
    cleat::reset_process_workspace(own);
    CHECK(cleat::process_workspace().has_kernel("peek"));
    CHECK(fake::live(fake::Kind::context) == 1);
    cleat::reset_process_workspace();
}

TEST_CASE("the process's workspace never calls the driver at exit") {
    fake::load();
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        cleat::process_workspace().load(source);
        fake::on_call([](std::string_view) { _exit(1); });
        std::exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
}

TEST_CASE("an Array assumes a write where the signature is unknown") {
    fake::load();
    const cleat::Workspace cl;
    fake::fail("clGetKernelArgInfo", CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    cl.load("kernel void unknown(global const int* v) {}");
    const cleat::Array<int> array{cl.queue(), 1, 4};
    cl.kernel("unknown")(cl.queue(), 1, array);
    CHECK(array.view()[0] == 4);
    CHECK(fake::calls("clEnqueueReadBuffer") == 1);
}

TEST_CASE("an Array reports a kernel that failed on the device, and is usable afterwards") {
    fake::load();
    const cleat::Workspace cl;
    cl.load(source);
    const cleat::Array array{cl.queue(), std::vector{4}};
    fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    cl.kernel("poke")(cl.queue(), 1, array, 0);
    CHECK_ERROR(array.view(), "wrote this Array", "CL_OUT_OF_RESOURCES");
    CHECK(array.view()[0] == 4);
    cl.kernel("poke")(cl.queue(), 1, array, 0);
    CHECK(fake::calls("clEnqueueWriteBuffer") == 2);
    CHECK(array.view()[0] == 4);
}

TEST_CASE("whichever driver call fails, an Array keeps its values and nothing leaks") {
    for (std::size_t nth = 1;; ++nth) {
        fake::load_device(with_svm);
        bool failed = false;
        {
            const cleat::Workspace cl;
            cl.load(source);
            const cleat::Queue other{cl.context()};
            std::vector host{1, 2};
            const cleat::Array array{cl.queue(), host};
            fake::fail_nth(nth, CL_OUT_OF_HOST_MEMORY);
            try {
                cl.kernel("poke")(cl.queue().async(), 2, array, 0);
                cl.kernel("peek")(other, 2, array);
                array.edit()[1] = 2;
                cl.kernel("poke")(other, 2, array, 0);
                cl.kernel("poke")(other.async(), 2, cleat::inout(cleat::borrow(host)), 0).wait();
                cl.kernel("peek")(other, 2, cleat::SvmBuffer{other, host});
            } catch (const cleat::Error&) { // most of these failures are reported
            }
            failed = !fake::last_failed().empty();
            INFO("call " << nth << ", " << fake::last_failed());
            fake::stop_failing();
            cl.kernel("poke")(cl.queue(), 2, array, 0);
            CHECK(array.view()[1] == 2);
        }
        CHECK(fake::leaks().empty());
        CHECK(fake::faults().empty());
        if (!failed)
            break;
    }
}

TEST_CASE("an asynchronous launch that is refused waits for its use of borrowed memory") {
    fake::load();
    const cleat::Workspace cl;
    cl.load(source);
    const std::vector host{1};
    cl.kernel("poke")(cl.queue().async(), 1, cleat::in(cleat::borrow(host)), 0);
    CHECK(fake::calls("clWaitForEvents") == 0);
    CHECK_ERROR(cl.kernel("poke")(cl.queue().async(), 1, cleat::in(cleat::borrow(host)), 256), "256");
    CHECK(fake::calls("clWaitForEvents") != 0);
}

TEST_CASE("SVM is freed only after the work that uses it") {
    fake::load_device(with_svm);
    const cleat::Workspace cl;
    cl.load(source);
    const cleat::UserEvent gate{cl.context()};
    cl.queue().barrier(gate);
    cl.kernel("peek")(cl.queue(), 1, cleat::SvmBuffer<int>{cl.context(), 1});
    cleat::SvmBuffer<int>{cl.context(), 1}.fill(cl.queue(), 0);
    CHECK(fake::live(fake::Kind::svm) == 2);
    gate.complete();
    cl.finish();
    CHECK(fake::live(fake::Kind::svm) == 0);
}

TEST_CASE("SVM on a device without it is a clear error") {
    const auto allocate = [](cleat::SvmLevel level) {
        return cleat::SvmBuffer<int>{cleat::Context{cleat::best_device()}, 1, level};
    };
    fake::load_device(R"({"CL_DEVICE_NAME": "Card", "CL_DEVICE_SVM_CAPABILITIES": 0})");
    CHECK_ERROR(allocate(cleat::SvmLevel::coarse), "Card has no SVM");
    fake::load(
        R"({"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 1.2", "devices": [{"CL_DEVICE_SVM_CAPABILITIES": 1}]}]})");
    CHECK_ERROR(allocate(cleat::SvmLevel::coarse), "has no SVM");
    fake::load_device(with_svm);
    CHECK_ERROR(allocate(cleat::SvmLevel::fine), "fine-grained", "has coarse-grained SVM only");
    CHECK(fake::calls("clSVMAlloc") == 0);
}
