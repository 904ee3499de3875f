#pragma once

// Controls cleat_fake_driver, an OpenCL driver for tests that the real ICD loader loads.
//
//     cleat_add_fake_test(memory uploads.cpp)        # CMake: makes test_memory_fake, which sees no other driver
//
//     fake::load();                                  // starts a test: one OpenCL 3.0 GPU, nothing counted or failing
//     fake::fail("clCreateBuffer", CL_OUT_OF_RESOURCES);
//     ...
//     CHECK(fake::calls("clEnqueueWriteBuffer") == 1);
//     CHECK(fake::leaks().empty());
//     CHECK(fake::faults().empty());
//
// A description is JSON, with queries under their own names. What it leaves out has a default (see queries.cpp).
//
//     {"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 1.2 Old",      below 2.0, later entry points are null
//                     "devices": [{"CL_DEVICE_NAME": "Card", "CL_DEVICE_TYPE": "gpu|accelerator",
//                                  "CL_DEVICE_VENDOR_ID": null,                   fails with CL_INVALID_VALUE
//                                  "CL_DRIVER_VERSION": {"error": -5},            fails with that code
//                                  "0x4242": {"uint": 7}}]}]}       also ulong, size, sizes, uints, bytes, text
//
//     platform or device  "defaults": false          a query that is not listed fails
//     platform            "error": -5                every query fails, and so does listing its devices
//     device              "compiles_lazily": true    a bad source builds, and fails at clCreateKernel
//                         "binary_argument_info": true   kernels from a binary have argument information
//                         "built_in_source": "..."   declares the kernels in CL_DEVICE_BUILT_IN_KERNELS
//                         "drives_gl": false         has cl_khr_gl_sharing, but the OpenGL context is elsewhere
//                         "row_alignment": 64        pads the rows of images
//
// A program that does not link to the driver runs on it with OCL_ICD_VENDORS=${cleat_fake_vendors}, and with
// CLEAT_FAKE_DESCRIPTION=<a JSON file> unless the default will do.
//
// Memory is host memory and transfers work. A command completes at once, unless it is behind a user event or a
// semaphore. Kernels do nothing; their signatures come from the source, which is not preprocessed. A source fails to
// build if it has an `#error` outside any `#if`. IL is read as source. A binary is refused once CL_DRIVER_VERSION has
// changed.

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace fake {

/// The most platforms in a description. The loader asks once per process, so it is always given this many, and
/// linked.cpp hides the unused ones from clGetPlatformIDs. Through dlopen they show as platforms with no device.
inline constexpr std::size_t max_platforms = 8;

/// Presents these platforms, in this order, and forgets every count, fault, failure and setting.
/// Throws std::exception for a bad description.
void load(std::string_view description = R"({"platforms": [{"devices": [{}]}]})");
/// Loads one default platform with one device, such as R"({"CL_DEVICE_IMAGE_SUPPORT": false})".
void load_device(std::string_view device);
/// Changes answers of a loaded device, such as R"({"CL_DRIVER_VERSION": "2.0"})", and nothing else.
void update_device(std::string_view changes, std::size_t device = 0, std::size_t platform = 0);

inline constexpr int always = -1;
/// Lets `skip` calls of this entry point pass, then fails `times` of them with `code`.
void fail(std::string_view call, int code, int skip = 0, int times = always);
/// Fails the nth call from now, counting from 1. Releases are passed over, as nothing can recover from their failure.
void fail_nth(std::size_t n, int code);
/// Accepts the next command of this entry point after `skip`, but ends it and its dependants with a negative status.
/// Where the command has no event, the next clFinish returns that status.
void fail_on_device(std::string_view call, int status, int skip = 0);
/// The entry point that was last made to fail, or "" if none was since load() or fail_nth().
std::string last_failed();
void stop_failing();
/// Calls the callback that a context was made with, if any.
void report(const void* context, const char* message);

/// Calls of one entry point. clSetKernelArg and clEnqueueNDRangeKernel take no lock, so racing threads may lose counts.
std::size_t calls(std::string_view call);
std::size_t total_calls();
/// Zeroes the counts and empties the logs.
void reset_calls();

struct Launch {
    std::string kernel{};
    unsigned dimensions = 0;
    std::array<std::size_t, 3> offset{}, global{}, local{}; ///< zero where not given
    std::vector<std::vector<std::byte>> arguments{};        ///< as passed to clSetKernelArg
};
/// Starts to record call_log() and launches(), from empty.
void start_log();
std::vector<std::string> call_log();
std::vector<Launch> launches();
/// Adds a line to call_log(), to place the test's own steps among the driver's.
void note(std::string_view line);
/// Runs before each call, with its name. It must not call OpenCL or this interface.
void on_call(std::function<void(std::string_view)> hook);
/// Passes each source through this before its kernels are looked for. It must not call OpenCL or this interface.
void preprocess_with(std::function<std::string(const std::string&)> preprocess);

enum class Kind { platform, device, context, queue, memory, sampler, program, kernel, event, svm, semaphore };
/// Objects made since load() that are still alive. Of devices, only sub-devices count.
std::size_t live(Kind kind);
/// The same in words, such as "1 context, 2 memory"; empty if nothing is alive.
std::string leaks();
/// The references that callers hold to a handle.
int references(const void* handle);
/// Each double release, use after release, and use of an OpenGL object or of imported memory that is not acquired.
std::vector<std::string> faults();
/// Gives each new context the address of the last one freed.
void reuse_context_addresses();
/// Acts like NVIDIA's driver: a kernel, fill, unmap, marker or barrier that is enqueued while its context waits for a
/// semaphore runs, but its event shows the end only after that wait.
void hide_ends_behind_semaphores();

/// Declares OpenGL objects for clCreateFromGL*. Returns the storage that they share with OpenCL, valid until load().
std::span<std::byte> define_gl_buffer(unsigned name, std::size_t bytes);
std::span<std::byte> define_gl_texture(unsigned name, std::size_t width, std::size_t height,
                                       unsigned channel_order = 0x10B5 /* CL_RGBA */,
                                       unsigned channel_type = 0x10D2 /* CL_UNORM_INT8 */);

/// Stands for memory or a binary semaphore that another API has exported. An import takes a duplicate of `fd()`, and
/// closes that duplicate when the imported object is destroyed.
class Exported {
public:
    /// Exports a semaphore that is not signalled.
    Exported();
    /// Exports memory that holds zeros.
    explicit Exported(std::size_t bytes);
    Exported(const Exported&) = delete;
    Exported& operator=(const Exported&) = delete;
    ~Exported();

    [[nodiscard]] int fd() const { return fd_; }
    [[nodiscard]] std::span<std::byte> memory() const;
    /// Signals the semaphore, and runs the commands that waited for it.
    void signal() const;
    /// Resets the semaphore, and returns whether it was signalled.
    [[nodiscard]] bool take_signal() const;

private:
    int fd_;
};

/// For linked.cpp: counts a clGetPlatformIDs, and returns its error or else the number of platforms in use.
int list_platforms();

} // namespace fake
#pragma GCC visibility pop
