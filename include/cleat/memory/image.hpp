/// \file
/// Images, and parts of them.
#pragma once

#include <cleat/memory/detail/image/create_image.hpp>
#include <cleat/memory/image_commands.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

template <std::size_t Dims, ImageKind Kind>
constexpr const ImageShape& shape_of() {
    static_assert(shape_index(Dims, Kind) < std::size(image_shapes),
                  "cleat: an Image has 1, 2 or 3 dimensions, an array 1 or 2, and ImageKind::buffer 1");
    return image_shapes[shape_index(Dims, Kind) % std::size(image_shapes)];
}

} // namespace detail

/// Pixels of type `P` in a context's memory. With `AnyPixel`, the format is chosen at run time. Copies of an `Image`
/// share the pixels. `ImageCommands` gives the rules that its commands share. The constructors throw if the context's
/// devices do not support the format or the size.
///
/// \snippet memory.cpp Image
template <std::size_t Dims, class P, ImageKind Kind>
class Image : public DriverObject<Image<Dims, P, Kind>, cl_mem, detail::ImageState>,
              public ImageCommands<Image<Dims, P, Kind>, P> {
    static constexpr const detail::ImageShape& shape = detail::shape_of<Dims, Kind>();
    static constexpr bool own_memory = Kind != ImageKind::buffer;
    static constexpr bool flat = Dims == 2 && Kind == ImageKind::plain;

public:
    /// Makes an empty `Image`, which converts to false.
    Image() = default;

    /// Creates an image with uninitialised pixels.
    Image(const Context& in, const Extent& extent, const MemoryOptions& with = {}) requires TypedPixel<P> && own_memory
        : Image{in, P::format, extent, with} {}

    /// Creates an uninitialised image from its width and height, or from its width and number of layers.
    Image(const Context& in, Size x, Size y, const MemoryOptions& with = {}) requires(TypedPixel<P>&& shape.axes() == 2)
        : Image{in, P::format, Extent{x, y}, with} {}

    /// Creates an uninitialised image from its width, its height, and its depth or number of layers.
    Image(const Context& in, Size x, Size y, Size z,
          const MemoryOptions& with = {}) requires(TypedPixel<P>&& shape.axes() == 3)
        : Image{in, P::format, Extent{x, y, z}, with} {}

    /// Creates an uninitialised image in a format chosen at run time.
    Image(const Context& in, const ImageFormat& of, const Extent& extent,
          const MemoryOptions& with = {}) requires own_memory {
        detail::check_format<P>("create an image", of);
        this->state_ = detail::plan_image(in, shape, of, extent, with);
        detail::create_image(*this->state_, detail::to_flags(with));
    }

    /// Creates a copy of host pixels, given row by row, in the queue's context. Blocks until every queue sees the
    /// pixels.
    template <PixelRange<P> R>
    requires TypedPixel<P> && own_memory Image(const Queue& queue, const Extent& extent, const R& host,
                                               const MemoryOptions& with = {})
        : Image{queue, P::format, extent, host, with} {}

    /// Creates a copy of host pixels in a format chosen at run time. Blocks until every queue sees the pixels.
    template <PixelRange<P> R>
    requires own_memory Image(const Queue& queue, const ImageFormat& of, const Extent& extent, const R& host,
                              const MemoryOptions& with = {}) {
        detail::check_format<P>("create an image", of);
        detail::check_format<RangeValue<R>>("create an image", of);
        this->state_ = detail::plan_image(queue.context(), shape, of, extent, with);
        detail::check_same_bytes("create an image", extent, detail::known_pixel_size(of), "host range",
                                 std::size(host) * sizeof(RangeValue<R>));
        detail::create_image(*this->state_, detail::to_flags(with) | CL_MEM_COPY_HOST_PTR, std::data(host));
    }

    /// Creates a 1D image over all of a buffer's memory. The image has the buffer's access.
    template <PixelData<P> T>
    requires(TypedPixel<P> && !own_memory) explicit Image(const Buffer<T>& over) : Image{over, P::format} {}

    /// Creates a 1D image over all of a buffer's memory, in a format chosen at run time.
    template <PixelData<P> T>
    requires(!own_memory) Image(const Buffer<T>& over, const ImageFormat& of) {
        detail::check_whole_elements(over.size_bytes(), detail::known_pixel_size(of));
        create_over(over, of, over.size_bytes() / of.pixel_size(), 0);
    }

    /// Creates a 2D image over a buffer's memory, with rows `row_pitch` pixels apart; 0 means the width. Throws if the
    /// devices do not support such images.
    template <PixelData<P> T>
    requires TypedPixel<P> && flat Image(const Buffer<T>& over, const Extent& extent, Size row_pitch = 0)
        : Image{over, P::format, extent, row_pitch} {}

    /// Creates a 2D image over a buffer's memory, in a format chosen at run time.
    template <PixelData<P> T>
    requires flat Image(const Buffer<T>& over, const ImageFormat& of, const Extent& extent, Size row_pitch = 0) {
        create_over(over, of, extent, row_pitch);
    }

    /// Converts a typed image to an image of `AnyPixel` that shares its pixels.
    template <TypedPixel Q>
    requires std::same_as<P, AnyPixel> Image(const Image<Dims, Q, Kind>& typed) {
        if (typed)
            this->state_ = detail::Internals::shared_state(typed);
    }

    /// Returns the formats that the context supports for images of this shape. The list is empty if no device has
    /// images.
    [[nodiscard]] static std::vector<ImageFormat> supported_formats(const Context& in,
                                                                    Access access = Access::read_write) {
        return detail::image_formats(in, shape, access);
    }

    /// Whether the context supports the format of `P` for images of this shape.
    [[nodiscard]] static bool supported(const Context& in, Access access = Access::read_write) requires TypedPixel<P> {
        return detail::contains(supported_formats(in, access), P::format);
    }

    /// The number of pixels in a row.
    [[nodiscard]] std::size_t width() const { return this->state().size[0]; }
    /// The number of rows; 1 for a 1D image.
    [[nodiscard]] std::size_t height() const { return this->state().size[Dims > 1 ? 1 : 2]; }
    /// The number of slices; 1 unless the image is 3D.
    [[nodiscard]] std::size_t depth() const { return Dims > 2 ? this->state().size[2] : 1; }
    /// The number of layers; 1 unless the image is an array.
    [[nodiscard]] std::size_t layers() const { return Kind == ImageKind::array ? this->state().size[Dims] : 1; }
    /// The context that the image belongs to.
    [[nodiscard]] Context context() const { return this->state().context; }
    /// The options that the image was created with.
    [[nodiscard]] MemoryOptions options() const { return this->state().options; }

    /// Returns the same image with another pixel type. Throws unless `Q` is `AnyPixel` or has the image's format.
    template <PixelType Q>
    [[nodiscard]] Image<Dims, Q, Kind> as() const {
        detail::check_format<Q>("view an image", this->format());
        return detail::Internals::wrap<Image<Dims, Q, Kind>>(this->state_);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Image";
    friend ImageCommands<Image, P>;

    static Image from_handle(detail::Handle<cl_mem> handle) {
        return detail::Internals::wrap<Image>(detail::wrap_image(std::move(handle), shape)).template as<P>();
    }

    template <class T>
    void create_over(const Buffer<T>& buffer, const ImageFormat& of, const Extent& extent, std::size_t row_pitch) {
        detail::check_format<P>("create an image", of);
        detail::check_format<T>("create an image", of);
        this->state_ = detail::image_over(detail::Internals::shared_state(buffer), shape, of, extent, row_pitch);
    }

    [[nodiscard]] detail::ImageBox pixels() const { return {this->state_, {}, this->state().size}; }
};

/// A block of an image's pixels. A region keeps its image alive. `ImageCommands` gives the rules that its commands
/// share.
template <class P>
class ImageRegion : public ImageCommands<ImageRegion<P>, P> {
public:
    /// Makes an empty `ImageRegion`, which converts to false.
    ImageRegion() = default;

    /// The position in the image of the region's first pixel.
    [[nodiscard]] Offset origin() const { return pixels().origin; }
    /// False if the region is empty: default-constructed or moved from.
    explicit operator bool() const noexcept { return box_.image != nullptr; }

private:
    template <class, PixelType>
    friend class ImageCommands;

    explicit ImageRegion(detail::ImageBox block) noexcept : box_{std::move(block)} {}

    [[nodiscard]] const detail::ImageBox& pixels() const {
        if (!box_.image) [[unlikely]]
            detail::fail_empty("ImageRegion");
        return box_;
    }

    detail::ImageBox box_;
};

} // namespace cleat::inline CLEAT_ABI
