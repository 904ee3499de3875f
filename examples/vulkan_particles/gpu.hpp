// Plain Vulkan with no window: a device, its queue, and semaphores that it can export. Nothing here is cleat's.
#pragma once

#include <unistd.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace vulkan {

inline void check(VkResult result, const char* action) {
    if (result < VK_SUCCESS)
        throw std::runtime_error{std::string{"Vulkan cannot "} + action + ": error " + std::to_string(result)};
}

/// Calls a function that first counts the items of a list and then fills the list.
template <class T, class Function, class... Args>
std::vector<T> list(Function function, Args... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<T> items(count);
    function(arguments..., &count, items.data());
    return items;
}

struct Semaphore {
    VkSemaphore handle{};
    int fd = -1;
};

/// A device that draws. It owns every object and descriptor that is made through it.
class Gpu {
public:
    VkPhysicalDevice physical{};
    VkDevice device{};
    std::uint32_t family = 0;
    std::string name;
    std::array<std::uint8_t, VK_UUID_SIZE> uuid{};
    bool exports = false; ///< Whether it exports memory and semaphores as file descriptors.

    /// Prefers a discrete GPU. If there is no Vulkan 1.1 device, the result converts to false.
    Gpu() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_1};
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
        if (vkCreateInstance(&info, nullptr, &instance_) != VK_SUCCESS)
            return;
        for (VkPhysicalDevice candidate : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_))
            consider(candidate);
        if (physical)
            open();
    }
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu() {
        if (device)
            vkDeviceWaitIdle(device);
        std::for_each(clean_ups_.rbegin(), clean_ups_.rend(), [](const auto& clean_up) { clean_up(); });
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    explicit operator bool() const { return device != nullptr; }

    template <class Handle, class Create, class Info>
    Handle make(Create create, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle{};
        check(create(device, &info, nullptr, &handle), "create an object");
        clean_ups_.emplace_back([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    /// Calls `vkGetMemoryFdKHR` or `vkGetSemaphoreFdKHR`.
    template <class Info>
    int export_fd(const char* function, const Info& info) {
        const auto get =
            reinterpret_cast<VkResult (*)(VkDevice, const Info*, int*)>(vkGetDeviceProcAddr(device, function));
        int fd = -1;
        check(get(device, &info, &fd), "export a descriptor");
        clean_ups_.emplace_back([fd] { close(fd); });
        return fd;
    }

    Semaphore export_semaphore() {
        constexpr auto type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
        const VkExportSemaphoreCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                   .handleTypes = type};
        VkSemaphore handle = make(vkCreateSemaphore, vkDestroySemaphore,
                                  VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported});
        return {handle, export_fd("vkGetSemaphoreFdKHR",
                                  VkSemaphoreGetFdInfoKHR{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR,
                                                          .semaphore = handle,
                                                          .handleType = type})};
    }

    /// Returns the commands that `write` records. They may be submitted any number of times.
    VkCommandBuffer record(const std::function<void(VkCommandBuffer)>& write) {
        if (!pool_)
            pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                         VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                 .queueFamilyIndex = family});
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                             .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
        VkCommandBuffer commands{};
        check(vkAllocateCommandBuffers(device, &info, &commands), "allocate commands");
        check(vkBeginCommandBuffer(commands, &begin), "record commands");
        write(commands);
        check(vkEndCommandBuffer(commands), "record commands");
        return commands;
    }

    /// The commands run after `wait` is signalled, and then they signal `signal`. Either may be left out.
    void submit(VkCommandBuffer commands, const Semaphore& wait = {}, const Semaphore& signal = {}) const {
        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .waitSemaphoreCount = wait.handle ? 1U : 0U,
                                .pWaitSemaphores = &wait.handle,
                                .pWaitDstStageMask = &stage,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands,
                                .signalSemaphoreCount = signal.handle ? 1U : 0U,
                                .pSignalSemaphores = &signal.handle};
        check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE), "submit commands");
    }

    void finish() const { check(vkQueueWaitIdle(queue_), "finish its commands"); }

private:
    void consider(VkPhysicalDevice candidate) {
        VkPhysicalDeviceIDProperties ids{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
        VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &ids};
        vkGetPhysicalDeviceProperties2(candidate, &all);
        const auto families = list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
        const auto draws =
            std::ranges::find_if(families, [](auto one) { return one.queueFlags & VK_QUEUE_GRAPHICS_BIT; });
        if (draws == families.end() || all.properties.apiVersion < VK_API_VERSION_1_1 ||
            (physical && all.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU))
            return;
        physical = candidate;
        family = static_cast<std::uint32_t>(draws - families.begin());
        name = all.properties.deviceName;
        std::ranges::copy(ids.deviceUUID, uuid.begin());
    }

    void open() {
        const char* const wanted[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                      VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
        const auto offered = list<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr);
        exports = std::ranges::all_of(wanted, [&](std::string_view extension) {
            return std::ranges::any_of(offered, [&](const auto& one) { return one.extensionName == extension; });
        });
        const float priority = 1;
        const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queues,
                                      .enabledExtensionCount = exports ? 2U : 0U,
                                      .ppEnabledExtensionNames = wanted};
        if (vkCreateDevice(physical, &info, nullptr, &device) == VK_SUCCESS)
            vkGetDeviceQueue(device, family, 0, &queue_);
    }

    VkInstance instance_{};
    VkQueue queue_{};
    VkCommandPool pool_{};
    std::vector<std::function<void()>> clean_ups_;
};

} // namespace vulkan
