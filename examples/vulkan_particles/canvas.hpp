// Plain Vulkan: a square picture, and a pipeline that draws points on it.
#pragma once

#include "memory.hpp"

#include <points_frag.h>
#include <points_vert.h>

namespace vulkan {

class Canvas {
public:
    Canvas(Gpu& gpu, std::uint32_t side)
        : side_{side}, image_{gpu,
                              {side, side},
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                              Place::device} {
        make_pass(gpu);
        make_pipeline(gpu);
    }

    /// Records the drawing of `count` vertices of four `float`s, on black.
    void draw(VkCommandBuffer commands, VkBuffer vertices, std::uint32_t count) const {
        const VkClearValue black{.color = {.float32 = {0, 0, 0, 1}}};
        const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                          .renderPass = pass_,
                                          .framebuffer = framebuffer_,
                                          .renderArea = {.extent = {side_, side_}},
                                          .clearValueCount = 1,
                                          .pClearValues = &black};
        const VkDeviceSize offset = 0;
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &offset);
        vkCmdDraw(commands, count, 1, 0, 0);
        vkCmdEndRenderPass(commands);
        barrier(commands);
    }

    /// Records a copy of the picture, row by row.
    void copy_to(VkCommandBuffer commands, VkBuffer pixels) const {
        const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {side_, side_, 1}};
        vkCmdCopyImageToBuffer(commands, image_.handle, VK_IMAGE_LAYOUT_GENERAL, pixels, 1, &all);
        barrier(commands);
    }

private:
    void make_pass(Gpu& gpu) {
        const VkAttachmentDescription picture{.format = Image::format,
                                              .samples = VK_SAMPLE_COUNT_1_BIT,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                              .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
        const VkAttachmentReference target{0, VK_IMAGE_LAYOUT_GENERAL};
        const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &target};
        const VkSubpassDependency after_last_frame{.srcSubpass = VK_SUBPASS_EXTERNAL,
                                                   .srcStageMask = any_stage,
                                                   .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                                   .srcAccessMask = any_access,
                                                   .dstAccessMask = any_access};
        pass_ = gpu.make(vkCreateRenderPass, vkDestroyRenderPass,
                         VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                .attachmentCount = 1,
                                                .pAttachments = &picture,
                                                .subpassCount = 1,
                                                .pSubpasses = &subpass,
                                                .dependencyCount = 1,
                                                .pDependencies = &after_last_frame});
        VkImageView view = gpu.make(vkCreateImageView, vkDestroyImageView,
                                    VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                          .image = image_.handle,
                                                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                          .format = Image::format,
                                                          .subresourceRange = Image::whole});
        framebuffer_ = gpu.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                                VkFramebufferCreateInfo{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                        .renderPass = pass_,
                                                        .attachmentCount = 1,
                                                        .pAttachments = &view,
                                                        .width = side_,
                                                        .height = side_,
                                                        .layers = 1});
    }

    static VkPipelineShaderStageCreateInfo stage(Gpu& gpu, VkShaderStageFlagBits kind,
                                                 std::span<const std::uint32_t> code) {
        const VkShaderModuleCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = kind,
                .module = gpu.make(vkCreateShaderModule, vkDestroyShaderModule, info),
                .pName = "main"};
    }

    void make_pipeline(Gpu& gpu) {
        const std::array stages{stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, points_vert),
                                stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, points_frag)};
        const VkVertexInputBindingDescription binding{.stride = 4 * sizeof(float)};
        const VkVertexInputAttributeDescription attribute{.format = VK_FORMAT_R32G32B32A32_SFLOAT};
        const VkPipelineVertexInputStateCreateInfo input{.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                         .vertexBindingDescriptionCount = 1,
                                                         .pVertexBindingDescriptions = &binding,
                                                         .vertexAttributeDescriptionCount = 1,
                                                         .pVertexAttributeDescriptions = &attribute};
        const VkPipelineInputAssemblyStateCreateInfo points{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
        const VkViewport viewport{
            .width = static_cast<float>(side_), .height = static_cast<float>(side_), .maxDepth = 1};
        const VkRect2D scissor{.extent = {side_, side_}};
        const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                     .viewportCount = 1,
                                                     .pViewports = &viewport,
                                                     .scissorCount = 1,
                                                     .pScissors = &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{.sType =
                                                               VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                           .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineColorBlendAttachmentState opaque{
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
        const VkPipelineColorBlendStateCreateInfo blend{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                        .attachmentCount = 1,
                                                        .pAttachments = &opaque};
        VkPipelineLayout layout = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                           VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO});
        const auto create = [](VkDevice device, auto... rest) {
            return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, rest...);
        };
        pipeline_ = gpu.make(create, vkDestroyPipeline,
                             VkGraphicsPipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                          .stageCount = stages.size(),
                                                          .pStages = stages.data(),
                                                          .pVertexInputState = &input,
                                                          .pInputAssemblyState = &points,
                                                          .pViewportState = &view,
                                                          .pRasterizationState = &raster,
                                                          .pMultisampleState = &samples,
                                                          .pColorBlendState = &blend,
                                                          .layout = layout,
                                                          .renderPass = pass_});
    }

    std::uint32_t side_;
    Image image_;
    VkRenderPass pass_{};
    VkFramebuffer framebuffer_{};
    VkPipeline pipeline_{};
};

} // namespace vulkan
