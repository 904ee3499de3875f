// cleat-devices: lists the OpenCL devices in the order in which cleat would choose them.

#include "listing.hpp"

#include <cleat/select/best_device.hpp>

#include <CLI/CLI.hpp>

#include <iostream>
#include <map>
#include <unordered_map>

namespace {

enum ExitStatus { found = 0, none_found = 1, bad_usage = 2 };

struct Options {
    cleat::Requirements need;
    bool verbose = false;
    bool measure = false;
    bool json = false;
};

void add_version_option(CLI::App& app, const std::string& name, cleat::Version& version, const std::string& help) {
    const auto parse = [name, &version](const std::string& given) {
        const std::string full = given.find('.') == std::string::npos ? given + ".0" : given;
        version = cleat::Version::parse(full);
        if (dotted(version) != full)
            throw CLI::ValidationError{name, "\"" + given + "\" is not a version such as 1.2"};
    };
    app.add_option_function<std::string>(name, parse, help)->type_name("X.Y");
}

/// Refuses a negative size, which CLI11 would convert to a huge unsigned size.
std::string refuse_negative(std::string size) {
    if (size.find('-') != std::string::npos)
        throw CLI::ValidationError{"a size cannot be negative"};
    return size;
}

void add_options(CLI::App& app, Options& options) {
    using cleat::DeviceType;
    cleat::Requirements& need = options.need;
    static const std::map<std::string, DeviceType> types{{"cpu", DeviceType::cpu},
                                                         {"gpu", DeviceType::gpu},
                                                         {"accelerator", DeviceType::accelerator},
                                                         {"custom", DeviceType::custom},
                                                         {"all", DeviceType::all}};
    const auto set_types = [&need](const std::vector<std::string>& names) {
        need.type = {};
        for (const std::string& name : names)
            need.type = need.type | types.at(name);
    };
    app.add_option_function<std::vector<std::string>>("-t,--type", set_types, "Any of these types, joined by commas")
        ->delimiter(',')
        ->transform(CLI::IsMember(types, CLI::ignore_case));
    add_version_option(app, "--min-version", need.min_version, "At least this OpenCL version");
    add_version_option(app, "--min-c-version", need.min_c_version, "At least this version of OpenCL C");
    app.add_flag("--images", need.images, "Support for images");
    app.add_flag("--fp64", need.fp64, "Support for double precision, and rank by it");
    app.add_option("--min-memory", need.min_memory, "At least this much memory, such as 8GiB")
        ->transform(CLI::AsSizeValue{true}.description(""))
        ->transform(refuse_negative)
        ->type_name("SIZE");
    app.add_option("-e,--extension", need.extensions, "All of these extensions")->delimiter(',');
    app.add_option("-n,--name", need.name, "A part of the device's name");
    app.add_option("-p,--platform", need.platform, "A part of the platform's name");
    app.add_flag("-v,--verbose", options.verbose, "Describe each device in full");
    app.add_flag("-m,--measure", options.measure, "Measure each device anew, keep the rates, and rank by them");
    app.add_flag("--json", options.json, "Print JSON");
    app.set_version_flag("--version", "cleat-devices " + dotted({CLEAT_VERSION_MAJOR, CLEAT_VERSION_MINOR}) + "." +
                                          std::to_string(CLEAT_VERSION_PATCH));
    app.footer("CLEAT_DEVICE, if set, narrows the choice to a type, a device's number or a part of a name.\n"
               "Exits with 0 if a device suits, 1 if none does, and 2 for a bad option.");
}

Listing make_listing(const Options& options) {
    cleat::Requirements need = options.need;
    std::unordered_map<cleat::Device, cleat::Measurement> measurements;
    if (options.measure)
        need.score = [&](const cleat::Device& device) {
            const cleat::Measurement& measured = measurements[device] = cleat::measure(device, {.anew = true});
            return need.fp64 ? measured.fp64 : measured.fp32;
        };

    Listing listing;
    for (auto& verdict : cleat::survey_devices(need)) {
        Entry& entry = listing.emplace_back(Entry{std::move(verdict), {}});
        if (const auto measured = measurements.find(entry.verdict.device); measured != measurements.end())
            entry.measured = measured->second;
    }
    return listing;
}

int run(int argc, char** argv) {
    CLI::App app{"Lists the OpenCL devices, best first, with the basis of each estimate.", "cleat-devices"};
    Options options;
    add_options(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? found : bad_usage;
    }

    const Listing listing = make_listing(options);
    (options.json ? print_json : print_table)(std::cout, listing, options.verbose);
    if (!std::cout.flush())
        throw std::runtime_error{"cannot write to standard output"};
    if (listing.empty())
        static_cast<void>(cleat::best_device()); // its error says how to get a driver
    if (listing.empty() || !listing.front().verdict.accepted)
        throw std::runtime_error{"no device meets the requirements"};
    return found;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "cleat-devices: " << error.what() << '\n';
        return none_found;
    }
}
