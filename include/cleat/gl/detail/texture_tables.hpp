/// \file
/// OpenGL's texture targets, formats and pixel-store settings, and what they are in OpenCL.
#pragma once

#include <cleat/memory/pixel.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

struct GlTarget {
    cl_mem_object_type type;
    /// `first` to `last` are the targets that name an image: a single target, or a cube map's six faces.
    unsigned first;
    unsigned last;
    unsigned bind;
    unsigned binding_query;
    /// The query for the largest size, which bounds the levels. It is 0 if the target has only level 0.
    unsigned size_query;
    bool in_embedded;
    const char* name;
};

/// The first row of each image type is the default target for that type.
inline constexpr GlTarget gl_targets[] = {
    {CL_MEM_OBJECT_IMAGE1D, 0x0DE0, 0x0DE0, 0x0DE0, 0x8068, 0x0D33, false, "GL_TEXTURE_1D"},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, 0x8C18, 0x8C18, 0x8C18, 0x8C1C, 0x0D33, false, "GL_TEXTURE_1D_ARRAY"},
    {CL_MEM_OBJECT_IMAGE2D, 0x0DE1, 0x0DE1, 0x0DE1, 0x8069, 0x0D33, true, "GL_TEXTURE_2D"},
    {CL_MEM_OBJECT_IMAGE2D, 0x84F5, 0x84F5, 0x84F5, 0x84F6, 0, false, "GL_TEXTURE_RECTANGLE"},
    {CL_MEM_OBJECT_IMAGE2D, 0x8515, 0x851A, 0x8513, 0x8514, 0x851C, true, "GL_TEXTURE_CUBE_MAP"},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, 0x8C1A, 0x8C1A, 0x8C1A, 0x8C1D, 0x0D33, true, "GL_TEXTURE_2D_ARRAY"},
    {CL_MEM_OBJECT_IMAGE3D, 0x806F, 0x806F, 0x806F, 0x806A, 0x8073, true, "GL_TEXTURE_3D"}};

struct GlChannels {
    ChannelOrder order;
    unsigned layout; ///< GL_RED, GL_RG or GL_RGBA.
    unsigned integer_layout;
};

inline constexpr GlChannels gl_channels[] = {
    {ChannelOrder::r, 0x1903, 0x8D94}, {ChannelOrder::rg, 0x8227, 0x8228}, {ChannelOrder::rgba, 0x1908, 0x8D99}};

struct GlChannelType {
    ChannelType type;
    unsigned component;   ///< Such as GL_UNSIGNED_BYTE.
    unsigned internal[3]; ///< Such as GL_R8, GL_RG8 and GL_RGBA8.
};

// clang-format off
inline constexpr GlChannelType gl_channel_types[] = {
    {ChannelType::unorm8,  0x1401, {0x8229, 0x822B, 0x8058}},
    {ChannelType::unorm16, 0x1403, {0x822A, 0x822C, 0x805B}},
    {ChannelType::snorm8,  0x1400, {0x8F94, 0x8F95, 0x8F97}},
    {ChannelType::snorm16, 0x1402, {0x8F98, 0x8F99, 0x8F9B}},
    {ChannelType::i8,      0x1400, {0x8231, 0x8237, 0x8D8E}},
    {ChannelType::i16,     0x1402, {0x8233, 0x8239, 0x8D88}},
    {ChannelType::i32,     0x1404, {0x8235, 0x823B, 0x8D82}},
    {ChannelType::u8,      0x1401, {0x8232, 0x8238, 0x8D7C}},
    {ChannelType::u16,     0x1403, {0x8234, 0x823A, 0x8D76}},
    {ChannelType::u32,     0x1405, {0x8236, 0x823C, 0x8D70}},
    {ChannelType::f16,     0x140B, {0x822D, 0x822F, 0x881A}},
    {ChannelType::f32,     0x1406, {0x822E, 0x8230, 0x8814}}};
// clang-format on

/// A format, and the three values that OpenGL's calls take for it.
struct GlFormat {
    ImageFormat format;
    unsigned internal = 0;
    unsigned layout = 0;
    unsigned component = 0;
};

inline constexpr GlFormat gl_srgb_format{srgba8::format, 0x8C43, 0x1908, 0x1401};

/// Returns the first format for which `wanted(format)` is true.
template <class Predicate>
std::optional<GlFormat> find_gl_format(Predicate wanted) {
    for (const GlChannelType& row : gl_channel_types) {
        for (std::size_t index = 0; index < std::size(gl_channels); ++index) {
            const GlChannels& channels = gl_channels[index];
            const GlFormat format{{channels.order, row.type},
                                  row.internal[index],
                                  row_of(row.type).seen == Scalar::f32 ? channels.layout : channels.integer_layout,
                                  row.component};
            if (wanted(format))
                return format;
        }
    }
    return wanted(gl_srgb_format) ? std::optional{gl_srgb_format} : std::nullopt;
}

struct GlStoreSetting {
    unsigned name;
    int tight; ///< The setting's value for tightly packed pixels.
    bool in_embedded;
};

/// GL_UNPACK_ and then GL_PACK_: ALIGNMENT, ROW_LENGTH, SKIP_ROWS, SKIP_PIXELS, SKIP_IMAGES, IMAGE_HEIGHT, SWAP_BYTES.
inline constexpr GlStoreSetting gl_store_settings[] = {
    {0x0CF5, 1, true}, {0x0CF2, 0, true},  {0x0CF3, 0, true},  {0x0CF4, 0, true}, {0x806D, 0, true},
    {0x806E, 0, true}, {0x0CF0, 0, false}, {0x0D05, 1, true},  {0x0D02, 0, true}, {0x0D03, 0, true},
    {0x0D04, 0, true}, {0x806B, 0, false}, {0x806C, 0, false}, {0x0D00, 0, false}};

} // namespace cleat::inline CLEAT_ABI::detail
