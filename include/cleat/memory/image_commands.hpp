/// \file
/// The commands that images and their regions share.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/memory/detail/image/image_transfer.hpp>
#include <cleat/memory/image_mapping.hpp>

namespace cleat::inline CLEAT_ABI {

template <class P>
class ImageRegion;

/// A contiguous range that holds pixels of type `P`, as `PixelData` says.
template <class R, class P>
concept PixelRange = ContiguousRange<R> && PixelData<detail::Value<R>, P>;

/// A `PixelRange` that may be written.
template <class R, class P>
concept WritablePixelRange = PixelRange<R, P> && !std::is_const_v<detail::Element<R>>;

/// A `Buffer` or a `Slice` that holds pixels of type `P`, as `PixelData` says.
template <class B, class P>
concept PixelBuffer = DeviceRange<B> && PixelData<typename B::value_type, P>;

/// What fills an image of `P`: one of its pixels, or a `float4`, `int4` or `uint4` as a kernel would write it.
template <class C, class P>
concept FillValue = (TypedPixel<C> && PixelData<C, P>) || SameDeviceType<C, float4> || SameDeviceType<C, int4> ||
                    SameDeviceType<C, uint4>;

/// The commands of `Image` and `ImageRegion`. Each takes a `Queue` first, and then blocks only if it touches host
/// memory; or `queue.async(...)`, and then returns an `Event` or a `Future`. Sizes and formats must agree, or it
/// throws. A `RectLayout` says, in pixels, where they lie in a larger or padded host range or buffer.
template <class Derived, PixelType P>
class ImageCommands {
    using Stored = detail::PixelOrByte<P>;

public:
    using pixel_type = P; ///< A typed pixel, or `AnyPixel`.

    /// The pixels along each axis. An array's layers are the last.
    [[nodiscard]] Extent size() const { return box().size; }
    /// The format of its pixels.
    [[nodiscard]] ImageFormat format() const { return box().image->format; }

    /// A block of its pixels. Throws past the edge.
    [[nodiscard]] ImageRegion<P> region(const Offset& origin, const Extent& extent) const {
        return ImageRegion<P>{detail::inner_box(box(), origin, extent)};
    }

    /// Copies host pixels in, row by row. An asynchronous write takes an rvalue container or `borrow(range)`.
    template <QueueOrAsync On, PixelRange<P> R>
    auto write(const On& on, R&& host) const {
        return write_from<On, R>(on, host, nullptr);
    }

    /// The same from a larger or padded range.
    template <QueueOrAsync On, PixelRange<P> R>
    auto write(const On& on, R&& host, const RectLayout& layout) const {
        return write_from<On, R>(on, host, &layout);
    }

    /// All pixels, row by row, as a `std::vector<P>` or a `Future` of one. For `AnyPixel` it holds their bytes.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        const detail::ImageBox from = box();
        detail::Command command = prepare(on, "read an image", Access::read_only);
        const detail::PixelLayout plan = plan_host<Stored>("read an image", from.bytes(), nullptr);
        return detail::produce<On>(command, std::vector<Stored>(from.bytes() / sizeof(Stored)),
                                   [&](auto& host) { detail::enqueue_read(command, from, host.data(), plan); });
    }

    /// Copies into a host range. An asynchronous read takes `borrow(range)` and returns an `Event`, or takes an
    /// rvalue container and returns a `Future` of it.
    template <QueueOrAsync On, WritablePixelRange<P> R>
    auto read(const On& on, R&& host) const {
        return read_into<On, R>(on, host, nullptr);
    }

    /// The same into a larger or padded range.
    template <QueueOrAsync On, WritablePixelRange<P> R>
    auto read(const On& on, R&& host, const RectLayout& layout) const {
        return read_into<On, R>(on, host, &layout);
    }

    /// Sets every pixel.
    template <QueueOrAsync On, FillValue<P> C = P>
    auto fill(const On& on, const C& value) const {
        detail::Command command = prepare(on, "fill an image");
        detail::enqueue_fill(command, box(), detail::fill_colour(format(), value));
        return command.result<On>();
    }

    /// Copies to another image or region, which may have other dimensions and must not overlap this one.
    template <QueueOrAsync On, class To, class Q>
    requires std::same_as<P, Q> || std::same_as<P, AnyPixel> || std::same_as<Q, AnyPixel>
    auto copy_to(const On& on, const ImageCommands<To, Q>& to) const {
        detail::Command command = prepare(on, "copy an image");
        detail::enqueue_copy(command, box(), to.box());
        return command.result<On>();
    }

    /// Copies to a buffer or a slice, row by row.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_to(const On& on, const B& to) const {
        return copy_with<On, typename B::value_type>(on, to, nullptr, detail::Towards::buffer);
    }

    /// The same to a larger or padded buffer. Padded rows cost a command each.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_to(const On& on, const B& to, const RectLayout& layout) const {
        return copy_with<On, typename B::value_type>(on, to, &layout, detail::Towards::buffer);
    }

    /// Copies from a buffer or a slice, row by row.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_from(const On& on, const B& from) const {
        return copy_with<On, typename B::value_type>(on, from, nullptr, detail::Towards::image);
    }

    /// The same from a larger or padded buffer. Padded rows cost a command each.
    template <QueueOrAsync On, PixelBuffer<P> B>
    auto copy_from(const On& on, const B& from, const RectLayout& layout) const {
        return copy_with<On, typename B::value_type>(on, from, &layout, detail::Towards::image);
    }

    /// The pixels as an `ImageMapping`, or a `Future` of one, to read and write. No kernel may use them meanwhile.
    template <QueueOrAsync On>
    [[nodiscard]] auto map(const On& on) const {
        return map_as<Stored>(on, Access::read_write);
    }

    /// Like `map`, with const pixels: nothing is copied back.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_read(const On& on) const {
        return map_as<const Stored>(on, Access::read_only);
    }

    /// Like `map`, to overwrite every pixel: the old values are not fetched.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_write(const On& on) const {
        return map_as<Stored>(on, Access::write_only);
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
        using T = detail::Value<R>;
        detail::Command command = prepare(on, "write an image", Access::write_only);
        const detail::PixelLayout plan = plan_host<T>("write an image", std::size(host) * sizeof(T), layout);
        detail::enqueue_write(command, box(), detail::HostMemory<On, R>{command, host}.data(), plan);
        return command.result<On>();
    }

    template <class On, class R>
    auto read_into(const On& on, std::remove_reference_t<R>& host, const RectLayout* layout) const {
        using T = detail::Value<R>;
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

    template <class Seen, class On>
    auto map_as(const On& on, Access access) const {
        return detail::map_as<ImageMapping<Seen>, detail::MappedImage>(on, box(), access);
    }
};

} // namespace cleat::inline CLEAT_ABI
