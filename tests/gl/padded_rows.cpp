// Images on devices that no runtime without a GPU imitates. They are here to share the fake driver's executable.
#include "fake_driver/fake_driver.hpp"
#include "memory/image/support.hpp"

using namespace cleat;

TEST_CASE("an image whose rows the driver pads maps to the right pixels") {
    fake::load_device(R"({"row_alignment": 64})");
    {
        const Queue queue{devices().front()};
        const Image3D<rgba8> image{queue, {5, 3, 2}, test::pixels(30)};
        {
            const auto view = image.region({1, 1, 0}, {4, 2, 2}).map(queue);
            CHECK(view.row_pitch_bytes() == 64);
            CHECK(view.slice_pitch_bytes() == 192);
            test::for_each(view.size(), [&](auto x, auto y, auto z) {
                CHECK(view(x, y, z) == test::pixels(30)[1 + x + (1 + y) * 5 + z * 15]);
            });
            view.row(1, 1).back() = {9, 9, 9, 9};
        }
        CHECK(image.read(queue).back() == rgba8{9, 9, 9, 9});
        CHECK(Image3D<>::retain(image.native()) == Image3D<>{image});
    }
    CHECK(fake::leaks().empty());
    CHECK(fake::faults().empty());
}

TEST_CASE("a 2D image over a buffer needs the device's support and its pitch") {
    fake::load_device(R"({"0x104A": {"uint": 4}})");
    const Queue queue{devices().front()};
    const Buffer padded{queue, test::pixels(16)};
    CHECK(Image2D<rgba8>{padded, {5, 2}, 8}.region({0, 1}, {5, 1}).read(queue) == test::pixels(5, 8));
    CHECK_ERROR((Image2D<rgba8>{padded, {5, 2}}), "pitch of 5", "multiple of 4");
    CHECK_ERROR((Image2D<rgba8>{padded, {5, 3}, 8}), "96 bytes", "64");
    fake::update_device(R"({"0x104A": null})");
    CHECK_ERROR((Image2D<rgba8>{padded, {4, 4}}), "cl_khr_image2d_from_buffer");
}

TEST_CASE("a device without images lists no formats and is named in the error") {
    fake::load_device(R"({"CL_DEVICE_NAME": "Plain", "CL_DEVICE_IMAGE_SUPPORT": false})");
    const Context context{devices().front()};
    CHECK(Image2D<>::supported_formats(context).empty());
    CHECK_ERROR((Image2D<rgba8>{context, 4, 4}), "images are not supported", "Plain");
}
