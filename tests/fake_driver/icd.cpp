// What the loader sees: the dispatch table and the list of platforms.

#include "entry.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace fake {
namespace {

constexpr std::string_view one_device = R"({"platforms": [{"devices": [{}]}]})";

void present(State& all, std::vector<PlatformDescription> described) {
    if (described.size() > max_platforms)
        throw std::invalid_argument("the description has more than fake::max_platforms platforms");
    all.platforms_in_use = described.size();
    described.resize(max_platforms, parse_description(R"({"platforms": [{"CL_PLATFORM_NAME": "Unused"}]})").front());

    for (std::size_t i = 0; i < max_platforms; ++i) {
        _cl_platform_id& platform = all.platforms[i];
        platform.answers = std::move(described[i].answers);
        platform.error = described[i].error;
        platform.dispatch = &platform.table;
        platform.table = all.table;
        if (platform.answers.text(CL_PLATFORM_VERSION).starts_with("OpenCL 1.")) {
            constexpr std::size_t later = offsetof(cl_icd_dispatch, clCreateCommandQueueWithProperties);
            std::memset(reinterpret_cast<std::byte*>(&platform.table) + later, 0, sizeof platform.table - later);
        }
        // Devices get new addresses, so that nothing remembered of an earlier description fits them.
        platform.devices.clear();
        for (DeviceTraits& traits : described[i].devices) {
            auto* device = new _cl_device_id;
            device->dispatch = platform.dispatch;
            device->kind = Kind::device;
            device->platform = &platform;
            device->max_group = traits.answers.number(CL_DEVICE_MAX_WORK_GROUP_SIZE, 1);
            device->traits = std::move(traits);
            platform.devices.push_back(device);
            all.objects.push_back(device);
        }
    }
}

State* start() {
    auto* all = new State;
    for (auto add : {add_platforms, add_contexts, add_lifetimes, add_commands, add_buffers, add_images, add_svm, add_gl,
                     add_external, add_programs, add_kernels, add_launches})
        add(all->table);
    if (const char* path = std::getenv("CLEAT_FAKE_DESCRIPTION")) {
        std::ifstream file{path};
        present(*all, parse_description(std::string{std::istreambuf_iterator<char>{file}, {}}));
        all->platforms_for_loader = all->platforms_in_use;
    } else {
        present(*all, parse_description(one_device));
    }
    return all;
}

cl_int CL_API_CALL platforms_for_loader(cl_uint capacity, cl_platform_id* out, cl_uint* number) {
    const Lock lock;
    const auto total = static_cast<cl_uint>(state().platforms_for_loader);
    for (cl_uint i = 0; out != nullptr && i < std::min(capacity, total); ++i)
        out[i] = &state().platforms[i];
    if (number != nullptr)
        *number = total;
    return total > 0 ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

/// The loader's own queries are neither counted nor failed: it would drop the platform for good.
cl_int CL_API_CALL platform_info_for_loader(cl_platform_id, cl_platform_info query, std::size_t capacity, void* out,
                                            std::size_t* size) {
    return Reply{capacity, out, size}.text(query == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "FAKE");
}

} // namespace

State& state() {
    static State* const all = start();
    return *all;
}

void load(std::string_view description) {
    auto described = parse_description(description);
    {
        const Lock lock;
        present(state(), std::move(described));
        ++state().generation;
        state().trial = {};
        watching = false;
    }
    reset_calls();
}

void load_device(std::string_view device) { load(R"({"platforms": [{"devices": [)" + std::string(device) + "]}]}"); }

void update_device(std::string_view changes, std::size_t device, std::size_t platform) {
    const Lock lock;
    _cl_device_id& changed = *state().platforms.at(platform).devices.at(device);
    apply_changes(changed.traits, changes);
    changed.max_group = changed.traits.answers.number(CL_DEVICE_MAX_WORK_GROUP_SIZE, 1);
}

int list_platforms() {
    const Lock lock;
    count(platform_list_counter);
    try {
        watch(platform_list_counter.name);
    } catch (const Failure& failure) {
        return failure.code;
    }
    return state().platforms_in_use > 0 ? static_cast<int>(state().platforms_in_use) : CL_PLATFORM_NOT_FOUND_KHR;
}

} // namespace fake

extern "C" [[gnu::visibility("default")]] void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
    if (std::string_view{name} == "clIcdGetPlatformIDsKHR")
        return reinterpret_cast<void*>(&fake::platforms_for_loader);
    if (std::string_view{name} == "clGetPlatformInfo")
        return reinterpret_cast<void*>(&fake::platform_info_for_loader);
    return nullptr;
}
