// Plain Vulkan: buffers and images, their export, and the barriers that pass them to another API.
#pragma once

#include "gpu.hpp"

#include <span>

namespace vulkan {

enum class Place { device, host, exported };

inline constexpr auto opaque_fd = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

/// An allocation that holds one buffer or one image, at its start.
struct Memory {
    VkDeviceMemory allocation{};
    VkDeviceSize allocated_bytes = 0;
    int fd = -1; ///< Set for `Place::exported`.

    Memory() = default;
    Memory(Gpu& gpu, const VkMemoryRequirements& needs, Place place) : allocated_bytes{needs.size} {
        const VkExportMemoryAllocateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                                  .handleTypes = opaque_fd};
        allocation = gpu.make(vkAllocateMemory, vkFreeMemory,
                              VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                                   .pNext = place == Place::exported ? &exported : nullptr,
                                                   .allocationSize = needs.size,
                                                   .memoryTypeIndex = choose_type(gpu, needs.memoryTypeBits, place)});
        if (place == Place::exported)
            fd = gpu.export_fd("vkGetMemoryFdKHR",
                               VkMemoryGetFdInfoKHR{.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                                    .memory = allocation,
                                                    .handleType = opaque_fd});
    }

private:
    static std::uint32_t choose_type(const Gpu& gpu, std::uint32_t allowed, Place place) {
        constexpr VkFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
        constexpr VkFlags mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        VkPhysicalDeviceMemoryProperties all{};
        vkGetPhysicalDeviceMemoryProperties(gpu.physical, &all);
        for (const VkFlags wanted : place == Place::host ? std::array{mapped | cached, mapped} : std::array{local, 0U})
            for (std::uint32_t type = 0; type < all.memoryTypeCount; ++type)
                if ((allowed >> type & 1U) != 0 && (all.memoryTypes[type].propertyFlags & wanted) == wanted)
                    return type;
        throw std::runtime_error{"Vulkan has no suitable memory"};
    }
};

/// Vertices, or the source or destination of a copy.
template <class T>
struct Buffer {
    VkBuffer handle{};
    Memory memory;
    std::span<T> host; ///< Set for `Place::host`.

    Buffer(Gpu& gpu, std::size_t count, Place place) {
        const VkExternalMemoryBufferCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                        .handleTypes = opaque_fd};
        handle =
            gpu.make(vkCreateBuffer, vkDestroyBuffer,
                     VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                        .pNext = place == Place::exported ? &exported : nullptr,
                                        .size = count * sizeof(T),
                                        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                 VK_BUFFER_USAGE_TRANSFER_DST_BIT});
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(gpu.device, handle, &needs);
        memory = {gpu, needs, place};
        check(vkBindBufferMemory(gpu.device, handle, memory.allocation, 0), "bind a buffer");
        if (void* mapped = nullptr; place == Place::host) {
            check(vkMapMemory(gpu.device, memory.allocation, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
            host = {static_cast<T*>(mapped), count};
        }
    }
};

/// A picture with four channels of 8 bits.
struct Image {
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    static constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

    VkImage handle{};
    Memory memory;

    Image(Gpu& gpu, VkExtent2D size, VkImageUsageFlags usage, Place place,
          VkImageTiling tiling = VK_IMAGE_TILING_OPTIMAL) {
        const VkExternalMemoryImageCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                       .handleTypes = opaque_fd};
        handle = gpu.make(vkCreateImage, vkDestroyImage,
                          VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                            .pNext = place == Place::exported ? &exported : nullptr,
                                            .imageType = VK_IMAGE_TYPE_2D,
                                            .format = format,
                                            .extent = {size.width, size.height, 1},
                                            .mipLevels = 1,
                                            .arrayLayers = 1,
                                            .samples = VK_SAMPLE_COUNT_1_BIT,
                                            .tiling = tiling,
                                            .usage = usage});
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(gpu.device, handle, &needs);
        memory = {gpu, needs, place};
        check(vkBindImageMemory(gpu.device, handle, memory.allocation, 0), "bind an image");
    }
};

inline constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
inline constexpr VkPipelineStageFlags any_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

/// Lets later commands and the host see what earlier commands wrote.
inline void barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = any_access,
                              .dstAccessMask = any_access | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, any_stage, any_stage | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                         nullptr);
}

/// Passes a buffer between two queue families. `VK_QUEUE_FAMILY_EXTERNAL` stands for the other API.
inline void pass(VkCommandBuffer commands, VkBuffer buffer, std::uint32_t from, std::uint32_t to) {
    const VkBufferMemoryBarrier transfer{.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                         .srcAccessMask = any_access,
                                         .dstAccessMask = any_access,
                                         .srcQueueFamilyIndex = from,
                                         .dstQueueFamilyIndex = to,
                                         .buffer = buffer,
                                         .size = VK_WHOLE_SIZE};
    vkCmdPipelineBarrier(commands, any_stage, any_stage, 0, 0, nullptr, 1, &transfer, 0, nullptr);
}

} // namespace vulkan
