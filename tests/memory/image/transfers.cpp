#include "support.hpp"

#include <cleat/runtime/user_event.hpp>

using namespace cleat;

namespace {

/// Random regions and layouts through every kind of transfer, against a copy of the image on the host.
template <class I>
void check_transfers(const Extent& size) {
    SKIP_UNLESS(I::supported(test::context()), "the device lacks this kind of image");
    const Queue& queue = test::queue();
    std::vector<rgba8> model = test::pixels(test::count(size));
    const auto make = [&](const std::vector<rgba8>& pixels) {
        if constexpr (std::same_as<I, Image1DBuffer<rgba8>>)
            return I{Buffer{queue, pixels}};
        else
            return I{queue, size, pixels};
    };
    const I image = make(model);
    REQUIRE(I::retain(image.native()).size() == size);
    std::mt19937 random{7};
    const auto below = [&](std::size_t limit) { return random() % limit; };
    for (std::size_t round = 0; round < 24; ++round) {
        INFO("round " << round);
        const Offset origin{below(size[0]), below(size[1]), below(size[2])};
        const Extent part{1 + below(size[0] - origin[0]), 1 + below(size[1] - origin[1]),
                          1 + below(size[2] - origin[2])};
        const Offset corner{below(2), below(2), below(2)};
        const std::size_t row = part[0] + corner[0] + below(2);
        const std::size_t slice = row * (part[1] + corner[1] + below(2));
        const RectLayout layout{corner, row, slice};
        const auto in_host = [&](auto x, auto y, auto z) {
            return corner[0] + x + (corner[1] + y) * row + (corner[2] + z) * slice;
        };
        const auto in_model = [&](auto x, auto y, auto z) -> rgba8& {
            return model[origin[0] + x + (origin[1] + y + (origin[2] + z) * size[1]) * size[0]];
        };
        const ImageRegion<rgba8> region = image.region(origin, part);
        std::vector<rgba8> host = test::pixels(slice * (corner[2] + part[2]), 1000 + 100 * round);

        std::vector<rgba8> expected = host;
        test::for_each(part, [&](auto... at) { expected[in_host(at...)] = in_model(at...); });
        std::vector<rgba8> got = host;
        region.read(queue, got, layout);
        CHECK(got == expected);
        const Buffer<rgba8> buffer{queue, host};
        region.copy_to(queue, buffer, layout);
        CHECK(buffer.read(queue) == expected);
        {
            const auto view = region.map_read(queue);
            got = host;
            test::for_each(part, [&](auto... at) { got[in_host(at...)] = view(at...); });
            CHECK(got == expected);
        }

        if (round % 4 == 0) {
            region.write(queue, host, layout);
        } else if (round % 4 == 1) {
            region.copy_from(queue, Buffer{queue, host}, layout);
        } else if (round % 4 == 2) {
            const auto view = region.map(queue);
            test::for_each(part, [&](auto x, auto y, auto z) { view.row(y, z)[x] = host[in_host(x, y, z)]; });
        } else {
            host.assign(host.size(), host.back());
            region.fill(queue, host.back());
        }
        test::for_each(part, [&](auto... at) { in_model(at...) = host[in_host(at...)]; });
        REQUIRE(image.read(queue) == model);
    }
    const I copy = make(std::vector<rgba8>(model.size()));
    image.copy_to(queue, copy);
    CHECK(copy.read(queue) == model);
    if constexpr (std::same_as<I, Image1DArray<rgba8>>) {
        const Image2D<rgba8> flat{test::context(), size};
        image.copy_to(queue, flat);
        CHECK(flat.read(queue) == model);
        copy.fill(queue, rgba8{});
        flat.copy_to(queue, copy);
        CHECK(copy.read(queue) == model);
    }
}

} // namespace

TEST_CASE("transfers of a 1D image") { check_transfers<Image1D<rgba8>>(13); }
TEST_CASE("transfers of a 1D image over a buffer") { check_transfers<Image1DBuffer<rgba8>>(13); }
TEST_CASE("transfers of a 2D image") { check_transfers<Image2D<rgba8>>({7, 5}); }
TEST_CASE("transfers of a 3D image") { check_transfers<Image3D<rgba8>>({7, 5, 4}); }
TEST_CASE("transfers of a 1D array") { check_transfers<Image1DArray<rgba8>>({7, 5}); }
TEST_CASE("transfers of a 2D array") { check_transfers<Image2DArray<rgba8>>({7, 5, 4}); }

TEST_CASE("mappings of a 1D array's later layers leave the other layers alone") {
    SKIP_UNLESS_SUPPORTED(Image1DArray<rgba8>);
    std::vector<rgba8> model = test::pixels(12);
    const Image1DArray<rgba8> image{test::queue(), {3, 4}, model};
    {
        const auto second = image.region({0, 1}, {3, 1}).map_write(test::queue());
        const auto last = image.region({1, 3}, {1, 1}).map(test::queue());
        std::fill_n(second.data(), 3, rgba8{9, 9, 9, 9});
        last(0).a = 1;
    }
    std::fill_n(&model[3], 3, rgba8{9, 9, 9, 9});
    model[10].a = 1;
    CHECK(image.read(test::queue()) == model);
}

TEST_CASE("an image copies to and from a sub-buffer, unless that is mapped") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Queue& queue = test::queue();
    const std::size_t step = std::max<std::size_t>(slice_alignment<rgba8>(test::context()), 8);
    std::vector<rgba8> model = test::pixels(3 * step);
    const Buffer whole{queue, model};
    const Buffer<rgba8> from = whole.slice(step, 6).sub_buffer(), to = whole.slice(2 * step, 6).sub_buffer();
    const Image2D<rgba8> image{test::context(), 3, 2};
    image.copy_from(queue, from);
    CHECK(image.read(queue) == test::pixels(6, step));
    image.copy_to(queue, Buffer<rgba8>::retain(to.native()));
    std::copy_n(&model[step], 6, &model[2 * step]);
    CHECK(whole.read(queue) == model);

    const auto mapped = whole.slice(step + 5, 1).map(queue);
    CHECK_ERROR(image.copy_from(queue, from), "mapped");
}

TEST_CASE("an image knows its shape") {
    SKIP_UNLESS_SUPPORTED(Image3D<rgba8>);
    const auto sizes = [](const auto& i) { return std::vector{i.width(), i.height(), i.depth(), i.layers()}; };
    using Sizes = std::vector<std::size_t>;
    CHECK(sizes(Image1D<rgba8>{test::context(), 5}) == Sizes{5, 1, 1, 1});
    CHECK(sizes(Image1DArray<rgba8>{test::context(), 5, 4}) == Sizes{5, 1, 1, 4});
    CHECK(sizes(Image2D<rgba8>{test::context(), 5, 4}) == Sizes{5, 4, 1, 1});
    CHECK(sizes(Image2DArray<rgba8>{test::context(), 5, 4, 3}) == Sizes{5, 4, 1, 3});
    CHECK(sizes(Image3D<rgba8>{test::context(), 5, 4, 3}) == Sizes{5, 4, 3, 1});
}

TEST_CASE("a 2D image copies into a slice of a volume, and within itself") {
    SKIP_UNLESS_SUPPORTED(Image3D<rgba8>);
    const Queue& queue = test::queue();
    const Image2D<rgba8> flat{queue, {4, 2}, test::pixels(8)};
    const Image3D<rgba8> volume{test::context(), 4, 2, 3};
    flat.copy_to(queue, volume.region({0, 0, 2}, {4, 2}));
    CHECK(volume.region({0, 0, 1}, {4, 2, 2}).region({0, 1, 1}, {4, 1}).read(queue) == test::pixels(4, 4));
    flat.region({0, 0}, {4, 1}).copy_to(queue, flat.region({0, 1}, {4, 1}));
    CHECK(flat.region({0, 1}, {4, 1}).read(queue) == test::pixels(4));
    CHECK_ERROR(flat.region({0, 0}, {3, 2}).copy_to(queue, flat.region({1, 0}, {3, 2})), "overlap");
    CHECK_ERROR(flat.copy_to(queue, volume), "4x2 ", "4x2x3");
}

TEST_CASE("host ranges and slices may hold channels") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Queue& queue = test::queue();
    const Image2D<rgba8> image{queue, {2, 1}, test::iota<std::uint8_t>(8)};
    CHECK(image.read(queue) == std::vector<rgba8>{{0, 1, 2, 3}, {4, 5, 6, 7}});
    const Buffer bytes{queue, test::iota<std::uint8_t>(16)};
    image.copy_from(queue, bytes.slice(4, 8));
    CHECK(image.read(queue) == std::vector<rgba8>{{4, 5, 6, 7}, {8, 9, 10, 11}});
    CHECK_ERROR(image.copy_from(queue, bytes.slice(3, 8)), "byte 3", "4-byte pixels");
}

TEST_CASE("asynchronous image commands own their memory and wait for their events") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Queue& queue = test::queue();
    const Queue other{test::context()};
    const Image2D<rgba8> image{test::context(), 4, 3};
    const Event sent = image.write(queue.async(), test::pixels(12));
    static_cast<void>(image.read(queue.async()));
    auto pending = image.read(other.async(sent));
    CHECK(pending.get() == test::pixels(12));
    std::vector<rgba8> lent(12);
    image.read(other.async(), borrow(lent)).wait();
    CHECK(lent == test::pixels(12));
    const Buffer<rgba8> padded{test::context(), 15};
    const Event copied = image.copy_to(other.async(), padded, {.row_pitch = 5});
    CHECK(padded.slice(10, 4).read(queue.async(copied)).get() == test::pixels(4, 8));
    CHECK(image.map_read(queue.async()).get()(3, 2) == test::pixels(12).back());
}

TEST_CASE("a mapping outlives its image and its queue") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    ImageMapping<rgba8> view;
    {
        const Queue queue{test::context()};
        view = Image2D<rgba8>{queue, {3, 2}, test::pixels(6)}.map(queue);
    }
    CHECK(view(2, 1) == test::pixels(6).back());
    CHECK_ERROR(view(3, 0), "(3, 0, 0)", "3x2");
    CHECK_ERROR(view.row(2), "3x2");
    view.unmap();
    CHECK_ERROR(view.data(), "ImageMapping");
}

TEST_CASE("mistakes with images are errors that leave them usable") {
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Queue& queue = test::queue();
    const Context context = test::context();
    Image2D<rgba8> image{queue, {4, 3}, test::pixels(12)};
    std::vector<rgba8> few(11);
    CHECK_ERROR(image.write(queue, few), "4x3 = 12", "11");
    CHECK_ERROR(image.read(queue.async(), std::move(few)), "4x3 = 12", "11");
    CHECK_ERROR((image.write(queue, test::pixels(13), {.row_pitch = 5})), "14", "13");
    CHECK_ERROR((image.write(queue, test::pixels(20), {.row_pitch = 3})), "row_pitch of 3");
    CHECK_ERROR(image.copy_to(queue, Buffer<rgba8>{context, 13}), "12", "13");
    CHECK_ERROR(image.region({2, 0}, {3, 1}), "3x1", "4x3");
    CHECK_ERROR(image.region({0, 0, 1}, {1, 1}), "4x3");
    CHECK_ERROR(image.region({SIZE_MAX, 0}, {2, 1}), "4x3");
    CHECK_ERROR(image.read(Queue{test::device()}), "another context");
    CHECK_ERROR((Image2D<rgba8>{queue, {4, 3}, test::pixels(5)}), "12", "5");
    CHECK_ERROR((Image2D<rgba8>{context, 0, 3}), "0x3");
    CHECK_ERROR((Image2D<rgba8>{context, -1, 3}), "negative");
    CHECK_ERROR((Image2D<rgba8>{context, 4}), "2 sizes");
    CHECK_ERROR((Image2D<rgba8>{context, 1 << 30, 1}), "1073741824x1",
                std::to_string(test::device().info<CL_DEVICE_IMAGE2D_MAX_WIDTH>()));
    CHECK_ERROR((Image2D<rgba8>{context, 1, 1, {.host_access = Access::write_only}}.read(queue)), "host_access");
    CHECK_ERROR(Image3D<rgba8>::retain(image.native()), "image3d_t");
    CHECK_ERROR(Image2D<r32f>::retain(image.native()), "CL_R/CL_FLOAT");
    CHECK_ERROR(ImageRegion<rgba8>{}.read(queue), "ImageRegion");

    const ImageRegion<rgba8> nothing = image.region({4, 0}, {0, 3});
    nothing.fill(queue.async(), rgba8{}).wait();
    CHECK(nothing.read(queue).empty());
    CHECK(image.read(queue) == test::pixels(12));
    image.reset();
    CHECK_ERROR(image.read(queue), "Image is empty");
}
