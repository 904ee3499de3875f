/// \file
/// The commands that images and their regions share.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/memory/detail/image/image_transfer.hpp>
#include <cleat/memory/image_mapping.hpp>

namespace cleat::inline CLEAT_ABI {

template <class P>
class ImageRegion;

/// A contiguous range whose elements are `PixelData` for `P`.
template <class R, class P>
concept PixelRange = ContiguousRange<R> && PixelData<RangeValue<R>, P>;

/// A `PixelRange` that may be written.
template <class R, class P>
concept WritablePixelRange = PixelRange<R, P> && !std::is_const_v<detail::Element<R>>;

/// A `Buffer` or a `Slice` whose elements are `PixelData` for `P`.
template <class B, class P>
concept PixelBuffer = DeviceRange<B> && PixelData<typename B::value_type, P>;

/// A value that can fill an image of `P`: a pixel, or the `float4`, `int4` or `uint4` that a kernel would write.
template <class C, class P>
concept FillValue = (TypedPixel<C> && PixelData<C, P>) || SameDeviceType<C, float4> || SameDeviceType<C, int4> ||
                    SameDeviceType<C, uint4>;

/// The commands of `Image` and `ImageRegion`. Given a `Queue`, a command blocks only if it reads or writes host memory.
/// Given `queue.async(...)`, it does not block, and returns an `Event` or a `Future`. A command throws if the sizes or
/// formats of its source and its destination differ.
///
/// A `RectLayout` argument is measured in pixels. It places the image's pixels within a larger or padded host range or
/// buffer.
template <class Derived, PixelType P>
class ImageCommands {
    using Stored = detail::PixelOrByte<P>;

public:
    using pixel_type = P; ///< A typed pixel, or `AnyPixel`.

    /// The number of pixels along each axis. The last axis of an array counts its layers.
    [[nodiscard]] Extent size() const { return box().size; }
    /// The format of the pixels.
    [[nodiscard]] ImageFormat format() const { return box().image->format; }

    /// Returns a block of the pixels. Throws if the block reaches past an edge.
    [[nodiscard]] ImageRegion<P> region(const Offset& origin, const Extent& extent) const {
        return ImageRegion<P>{detail::inner_box(box(), origin, extent)};
    }

    /// Copies host pixels into the image, row by row. Blocks and returns nothing. With `queue.async(...)`, it takes an
    /// rvalue container or `borrow(range)`, and returns an `Event`.
    template <QueueOrAsync On, PixelRange<P> R>
    auto write(const On& on, R&& host) const {
        return write_from<On, R>(on, host, nullptr);
    }

    /// Copies pixels into the image from a larger or padded host range.
    /// Blocks and returns nothing. With `queue.async(...)`, it takes an rvalue container or `borrow(range)`, and
    /// returns an `Event`.
    template <QueueOrAsync On, PixelRange<P> R>
    auto write(const On& on, R&& host, const RectLayout& layout) const {
        return write_from<On, R>(on, host, &layout);
    }

    /// Reads all the pixels, row by row. Blocks and returns a `std::vector<P>`, or with `queue.async(...)` returns a
    /// `Future` of the vector. For `AnyPixel`, the vector holds `std::byte`.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        const detail::ImageBox from = box();
        detail::Command command = prepare(on, "read an image", Access::read_only);
        const detail::PixelLayout plan = plan_host<Stored>("read an image", from.bytes(), nullptr);
        return detail::produce<On>(command, std::vector<Stored>(from.bytes() / sizeof(Stored)),
                                   [&](auto& host) { detail::enqueue_read(command, from, host.data(), plan); });
    }

    /// Copies the pixels into a host range. Blocks and returns nothing. With `queue.async(...)`, it takes
    /// `borrow(range)` and returns an `Event`, or takes an rvalue container and returns a `Future` of the container.
    template <QueueOrAsync On, WritablePixelRange<P> R>
    auto read(const On& on, R&& host) const {
        return read_into<On, R>(on, host, nullptr);
    }

    /// Copies the pixels into a larger or padded host range.
    /// Blocks and returns nothing. With `queue.async(...)`, it takes `borrow(range)` and returns an `Event`, or takes
    /// an rvalue container and returns a `Future` of the container.
    template <QueueOrAsync On, WritablePixelRange<P> R>
    auto read(const On& on, R&& host, const RectLayout& layout) const {
        return read_into<On, R>(on, host, &layout);
    }

    /// Sets every pixel to `value`.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, FillValue<P> C = P>
    auto fill(const On& on, const C& value) const {
        detail::Command command = prepare(on, "fill an image");
        detail::enqueue_fill(command, box(), detail::fill_colour(format(), value));
        return command.result<On>();
    }

    /// Copies the pixels to another image or region, which may have another number of dimensions. Throws if the two
    /// overlap.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, class To, class Q>
    requires std::same_as<P, Q> || std::same_as<P, AnyPixel> || std::same_as<Q, AnyPixel>
    auto copy_to(const On& on, const ImageCommands<To, Q>& to) const {
        detail::Command command = prepare(on, "copy an image");
        detail::enqueue_copy(command, box(), to.box());
        return command.result<On>();
    }

    /// Copies the pixels to a buffer or a slice, row by row.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_to(const On& on, const B& to) const {
        return copy_with<On, typename B::value_type>(on, to, nullptr, detail::Towards::buffer);
    }

    /// Copies the pixels to a larger or padded buffer. Each padded row costs one driver command.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_to(const On& on, const B& to, const RectLayout& layout) const {
        return copy_with<On, typename B::value_type>(on, to, &layout, detail::Towards::buffer);
    }

    /// Copies pixels from a buffer or a slice, row by row.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_from(const On& on, const B& from) const {
        return copy_with<On, typename B::value_type>(on, from, nullptr, detail::Towards::image);
    }

    /// Copies pixels from a larger or padded buffer. Each padded row costs one driver command.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_from(const On& on, const B& from, const RectLayout& layout) const {
        return copy_with<On, typename B::value_type>(on, from, &layout, detail::Towards::image);
    }

    /// Maps the pixels for reading and writing. Blocks and returns an `ImageMapping`, or with `queue.async(...)`
    /// returns a `Future` of the mapping. No kernel may use the pixels while they are mapped.
    template <QueueOrAsync On>
    [[nodiscard]] auto map(const On& on) const {
        return detail::map_as<ImageMapping<Stored>, detail::MappedImage>(on, box(), Access::read_write);
    }

    /// Maps the pixels for reading only, so nothing is copied back. Blocks and returns an `ImageMapping` of const
    /// pixels, or with `queue.async(...)` returns a `Future` of the mapping.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_read(const On& on) const {
        return detail::map_as<ImageMapping<const Stored>, detail::MappedImage>(on, box(), Access::read_only);
    }

    /// Maps the pixels without fetching their old values, so every pixel must be written. Blocks and returns an
    /// `ImageMapping`, or with `queue.async(...)` returns a `Future` of the mapping.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_write(const On& on) const {
        return detail::map_as<ImageMapping<Stored>, detail::MappedImage>(on, box(), Access::write_only);
    }

private:
    template <class, PixelType>
    friend class ImageCommands;

    [[nodiscard]] detail::ImageBox box() const { return static_cast<const Derived&>(*this).pixels(); }

    template <class On>
    detail::Command prepare(const On& on, const char* action, Access host = Access::none) const {
        detail::Command command{on};
        detail::check_use(command, *box().image, action, host);
        return command;
    }

    template <class T>
    detail::PixelLayout plan_host(const char* action, std::size_t bytes, const RectLayout* layout) const {
        detail::check_format<T>(action, format());
        return detail::plan_pixels(action, box(), "host range", bytes, layout);
    }

    template <class On, class R>
    auto write_from(const On& on, std::remove_reference_t<R>& host, const RectLayout* layout) const {
        using T = RangeValue<R>;
        detail::Command command = prepare(on, "write an image", Access::write_only);
        const detail::PixelLayout plan = plan_host<T>("write an image", std::size(host) * sizeof(T), layout);
        detail::enqueue_write(command, box(), detail::HostMemory<On, R>{command, host}.data(), plan);
        return command.result<On>();
    }

    template <class On, class R>
    auto read_into(const On& on, std::remove_reference_t<R>& host, const RectLayout* layout) const {
        using T = RangeValue<R>;
        detail::Command command = prepare(on, "read an image", Access::read_only);
        const detail::PixelLayout plan = plan_host<T>("read an image", std::size(host) * sizeof(T), layout);
        detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_read(command, box(), memory.data(), plan);
        return memory.filled();
    }

    template <class On, class T>
    auto copy_with(const On& on, const Slice<T>& run, const RectLayout* layout, detail::Towards towards) const {
        detail::Command command = prepare(on, "copy an image");
        detail::check_format<T>("copy an image", format());
        detail::enqueue_copy(command, box(),
                             {detail::Internals::shared_state(run.buffer()), run.offset() * sizeof(T),
                              run.size() * sizeof(T), sizeof(T)},
                             layout, towards);
        return command.result<On>();
    }
};

} // namespace cleat::inline CLEAT_ABI
