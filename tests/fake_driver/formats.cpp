// The image formats that the driver offers, and how a fill colour becomes a pixel.

#include "driver.hpp"

#include <CL/cl_half.h>

#include <cmath>
#include <limits>

namespace fake {
namespace {

struct Order {
    cl_channel_order code;
    std::size_t channels;
    std::array<std::size_t, 4> components;
};
constexpr Order orders[] = {{CL_R, 1, {0}}, {CL_RG, 2, {0, 1}}, {CL_RGBA, 4, {0, 1, 2, 3}}, {CL_BGRA, 4, {2, 1, 0, 3}}};

template <class T>
T component(const void* colour, std::size_t index) {
    return static_cast<const T*>(colour)[index];
}

template <class T>
Bytes normalised(const void* colour, std::size_t index) {
    const float value = std::clamp(component<float>(colour, index), std::is_signed_v<T> ? -1.0F : 0.0F, 1.0F);
    const auto stored = static_cast<T>(std::lrint(value * std::numeric_limits<T>::max()));
    return bytes_of(&stored, sizeof stored);
}

template <class T, class Given>
Bytes plain(const void* colour, std::size_t index) {
    const auto stored = static_cast<T>(component<Given>(colour, index));
    return bytes_of(&stored, sizeof stored);
}

Bytes half_float(const void* colour, std::size_t index) {
    const cl_half stored = cl_half_from_float(component<float>(colour, index), CL_HALF_RTE);
    return bytes_of(&stored, sizeof stored);
}

struct Channel {
    cl_channel_type code;
    std::size_t size;
    Bytes (*encode)(const void*, std::size_t);
};
constexpr Channel channels[] = {
    {CL_UNORM_INT8, 1, normalised<cl_uchar>},
    {CL_UNORM_INT16, 2, normalised<cl_ushort>},
    {CL_SNORM_INT8, 1, normalised<cl_char>},
    {CL_SNORM_INT16, 2, normalised<cl_short>},
    {CL_SIGNED_INT8, 1, plain<cl_char, cl_int>},
    {CL_SIGNED_INT16, 2, plain<cl_short, cl_int>},
    {CL_SIGNED_INT32, 4, plain<cl_int, cl_int>},
    {CL_UNSIGNED_INT8, 1, plain<cl_uchar, cl_uint>},
    {CL_UNSIGNED_INT16, 2, plain<cl_ushort, cl_uint>},
    {CL_UNSIGNED_INT32, 4, plain<cl_uint, cl_uint>},
    {CL_HALF_FLOAT, 2, half_float},
    {CL_FLOAT, 4, plain<cl_float, cl_float>},
};

template <class Row, std::size_t size>
const Row& row_of(const Row (&rows)[size], cl_uint code) {
    for (const Row& row : rows)
        if (row.code == code)
            return row;
    throw Failure{CL_IMAGE_FORMAT_NOT_SUPPORTED};
}

} // namespace

std::vector<cl_image_format> image_formats() {
    std::vector<cl_image_format> formats;
    for (const Order& order : orders)
        for (const Channel& channel : channels)
            if (order.code != CL_BGRA || channel.size == 1)
                formats.push_back({order.code, channel.code});
    return formats;
}

std::size_t pixel_size(const cl_image_format& format) {
    return row_of(orders, format.image_channel_order).channels * row_of(channels, format.image_channel_data_type).size;
}

Bytes encode_pixel(const cl_image_format& format, const void* colour) {
    const Order& order = row_of(orders, format.image_channel_order);
    Bytes pixel;
    for (std::size_t i = 0; i < order.channels; ++i) {
        const Bytes part = row_of(channels, format.image_channel_data_type).encode(colour, order.components.at(i));
        pixel.insert(pixel.end(), part.begin(), part.end());
    }
    return pixel;
}

} // namespace fake
