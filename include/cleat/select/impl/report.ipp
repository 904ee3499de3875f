#pragma once

#include <cleat/select/report.hpp>

#include <cmath>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Formats a value with about three digits and the largest prefix that fits, as in "66.9 TFLOPS" or "48 KiB".
CLEAT_SETUP inline std::string with_prefix(double value, std::string_view unit, bool binary = false) {
    const double step = binary ? 1024 : 1000;
    const std::string_view prefixes = binary ? " KMGTP" : " kMGTP";
    std::size_t power = 0;
    for (; value >= step && power + 1 < prefixes.size(); ++power)
        value /= step;
    const double scale = value < 10 ? 100 : value < 100 ? 10 : 1;
    const auto rounded = std::round(value * scale);
    return text({rounded / scale, " ", trim(prefixes.substr(power, 1)), binary && power > 0 ? "i" : "", unit});
}

/// Collects the lines of a report. A line is left out if the driver does not give its value.
class ReportWriter {
public:
    explicit ReportWriter(cl_device_id device) : device_{device} {}

    void line(std::string_view label, Pieces pieces) {
        constexpr std::size_t label_width = 22;
        if (const std::string value = text(pieces); !value.empty())
            append(lines_, {"  ", label, std::string(label_width - label.size(), ' '), value, "\n"});
    }

    /// Adds a line with the answers to these queries, joined by " x ".
    template <class T>
    void numbers(std::string_view label, std::initializer_list<cl_uint> queries, std::string_view unit = {}) {
        std::string value;
        for (const cl_uint name : queries) {
            T number{};
            if (read_info(device_, name, number) != CL_SUCCESS)
                return;
            append(value, {value.empty() ? "" : " x ", number});
        }
        line(label, {value, unit});
    }

    template <class T = cl_ulong>
    void bytes(std::string_view label, cl_uint name) {
        if (T size{}; read_info(device_, name, size) == CL_SUCCESS)
            line(label, {with_prefix(static_cast<double>(size), "B", true)});
    }

    /// Adds the words, with as many on each line as fit.
    void words(std::string_view label, const std::vector<std::string>& all) {
        constexpr std::size_t width = 76;
        std::string row;
        for (const std::string& word : all) {
            if (!row.empty() && row.size() + word.size() >= width) {
                line(label, {row});
                label = {};
                row.clear();
            }
            append(row, {row.empty() ? "" : " ", word});
        }
        line(label, {row});
    }

    [[nodiscard]] const std::string& lines() const { return lines_; }

private:
    cl_device_id device_;
    std::string lines_;
};

CLEAT_SETUP inline std::string vector_widths(cl_device_id device, bool native) {
    struct Row {
        const char* type;
        cl_uint native, preferred;
    };
    constexpr Row rows[] = {{"char", CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR},
                            {"short", CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT},
                            {"int", CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT},
                            {"long", CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG},
                            {"half", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF},
                            {"float", CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT},
                            {"double", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE}};
    std::string widths;
    for (const Row& row : rows)
        if (const cl_uint width = query_or<cl_uint>(device, native ? row.native : row.preferred); width != 0)
            append(widths, {widths.empty() ? "" : ", ", row.type, " ", width});
    return widths;
}

CLEAT_SETUP inline void report_identity(ReportWriter& out, cl_device_id device, const DeviceFacts& facts) {
    out.line("vendor", {facts.vendor});
    out.line("type",
             {to_string(facts.type), ", ", to_string(driver_kind(facts)), facts.available ? "" : ", not available"});
    out.line("platform", {facts.platform});
    out.line("PCI address", {facts.pci_address});
    out.line("UUID", {facts.uuid});
    out.line("version", {facts.version_text});
    out.line("language", {facts.compiler ? query_or<std::string>(device, CL_DEVICE_OPENCL_C_VERSION) : "no compiler"});
    out.line("driver version", {query_or<std::string>(device, CL_DRIVER_VERSION)});
    out.line("profile", {query_or<std::string>(device, CL_DEVICE_PROFILE)});
}

CLEAT_SETUP inline void report_compute(ReportWriter& out, cl_device_id device, const DeviceFacts& facts) {
    const FlopsEstimate peak = estimate_flops(facts);
    out.numbers<cl_uint>("compute units", {CL_DEVICE_MAX_COMPUTE_UNITS});
    out.numbers<cl_uint>("clock", {CL_DEVICE_MAX_CLOCK_FREQUENCY}, " MHz");
    out.line("fp32 peak", {with_prefix(peak.fp32, "FLOPS"), " = ", peak.basis});
    out.line("fp64 peak", {facts.fp64 ? with_prefix(peak.fp64, "FLOPS") : "none"});
    out.numbers<std::size_t>("work-group size", {CL_DEVICE_MAX_WORK_GROUP_SIZE});
    std::string shape;
    for (const std::size_t size : query_or<std::vector<std::size_t>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES))
        append(shape, {shape.empty() ? "" : " x ", size});
    out.line("work-item sizes", {shape});
    out.line("native vectors", {vector_widths(device, true)});
    out.line("preferred vectors", {vector_widths(device, false)});
    out.numbers<std::size_t>("timer resolution", {CL_DEVICE_PROFILING_TIMER_RESOLUTION}, " ns");
}

CLEAT_SETUP inline void report_memory(ReportWriter& out, const DeviceFacts& facts) {
    out.bytes("global memory", CL_DEVICE_GLOBAL_MEM_SIZE);
    out.bytes("largest buffer", CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    out.bytes("cache", CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    out.bytes<cl_uint>("cache line", CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
    out.bytes("local memory", CL_DEVICE_LOCAL_MEM_SIZE);
    out.bytes("constant buffer", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    out.numbers<cl_uint>("sub-buffer alignment", {CL_DEVICE_MEM_BASE_ADDR_ALIGN}, " bits");
    out.numbers<cl_uint>("addresses", {CL_DEVICE_ADDRESS_BITS}, " bits");
    if (!facts.images) {
        out.line("images", {"none"});
        return;
    }
    out.numbers<std::size_t>("2D images", {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT});
    out.numbers<std::size_t>("3D images",
                             {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH});
    out.numbers<std::size_t>("image arrays", {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}, " layers");
    out.numbers<std::size_t>("buffer images", {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}, " pixels");
}

} // namespace detail

CLEAT_INLINE std::string report(const Device& device) {
    const DeviceFacts facts = device_facts(device);
    detail::ReportWriter out{device.native()};
    detail::report_identity(out, device.native(), facts);
    detail::report_compute(out, device.native(), facts);
    detail::report_memory(out, facts);
    out.words("extensions", detail::split(facts.extensions, ' '));
    return detail::text({facts.title(), "\n", out.lines()});
}

} // namespace cleat::inline CLEAT_ABI
