// Reads a JSON description into the answers of platforms and devices.

#include "driver.hpp"
#include "queries.hpp"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace fake {
namespace {

using Json = nlohmann::json;

template <class T>
Bytes encode_numbers(const Json& value) {
    Bytes bytes;
    for (const Json& item : value) { // a scalar iterates as itself
        const T number = item.is_boolean() ? T{item.get<bool>()} : item.get<T>();
        const Bytes part = bytes_of(&number, sizeof number);
        bytes.insert(bytes.end(), part.begin(), part.end());
    }
    return bytes;
}

cl_device_type parse_type(const std::string& words) {
    cl_device_type type = 0;
    cl_device_type bit = CL_DEVICE_TYPE_DEFAULT;
    for (const char* word : {"default", "cpu", "gpu", "accelerator", "custom"}) {
        type |= words.find(word) != std::string::npos ? bit : 0;
        bit <<= 1U;
    }
    return type;
}

Answer encode(const Json& value, std::string_view type) {
    if (value.is_null())
        return {CL_INVALID_VALUE, {}};
    if (value.is_object())
        return encode(value.begin().value(), value.begin().key());
    if (type == "error")
        return {value.get<cl_int>(), {}};
    if (type == "text") {
        const auto text = value.get<std::string>();
        return {CL_SUCCESS, bytes_of(text.c_str(), text.size() + 1)};
    }
    if (type == "type")
        return encode(value.is_string() ? Json(parse_type(value.get<std::string>())) : value, "ulong");
    if (type == "uint" || type == "uints")
        return {CL_SUCCESS, encode_numbers<cl_uint>(value)};
    if (type == "size" || type == "sizes")
        return {CL_SUCCESS, encode_numbers<std::size_t>(value)};
    if (type == "ulong")
        return {CL_SUCCESS, encode_numbers<cl_ulong>(value)};
    if (type == "bytes")
        return {CL_SUCCESS, encode_numbers<cl_uchar>(value)};
    throw std::invalid_argument("no known type for the answer " + value.dump());
}

Answers default_answers(const Json& described, std::span<const Query> queries) {
    Answers answers;
    if (described.value("defaults", true))
        for (const Query& query : queries)
            if (!query.fallback.empty())
                answers.by_query[query.code] = encode(Json::parse(query.fallback), query.type);
    return answers;
}

void set_answer(Answers& answers, std::span<const Query> queries, const std::string& key, const Json& value) {
    const auto query = std::find_if(queries.begin(), queries.end(), [&](const Query& q) { return q.name == key; });
    if (query != queries.end())
        answers.by_query[query->code] = encode(value, query->type);
    else if (key.starts_with("0x"))
        answers.by_query[static_cast<cl_uint>(std::stoul(key, nullptr, 16))] = encode(value, "");
    else if (key != "defaults")
        throw std::invalid_argument("unknown key in a description: " + key);
}

void describe_device(DeviceTraits& device, const Json& described) {
    for (const auto& [key, value] : described.items()) {
        if (key == "compiles_lazily")
            value.get_to(device.compiles_lazily);
        else if (key == "binary_argument_info")
            value.get_to(device.binary_argument_info);
        else if (key == "drives_gl")
            value.get_to(device.drives_gl);
        else if (key == "row_alignment")
            value.get_to(device.row_alignment);
        else if (key == "built_in_source")
            value.get_to(device.built_in_source);
        else
            set_answer(device.answers, device_queries(), key, value);
    }
}

PlatformDescription describe_platform(const Json& described) {
    PlatformDescription platform;
    platform.answers = default_answers(described, platform_queries());
    platform.error = described.value("error", CL_SUCCESS);
    for (const auto& [key, value] : described.items())
        if (key != "devices" && key != "error")
            set_answer(platform.answers, platform_queries(), key, value);

    const std::string version = platform.answers.text(CL_PLATFORM_VERSION);
    for (const Json& entry : described.value("devices", Json::array())) {
        DeviceTraits& device = platform.devices.emplace_back();
        device.answers = default_answers(entry, device_queries());
        if (entry.value("defaults", true) && !version.empty())
            device.answers.by_query[CL_DEVICE_VERSION] = encode(version, "text");
        if (version.starts_with("OpenCL 1.")) // the core queries after 1.2's last
            std::erase_if(device.answers.by_query, [](auto& row) { return row.first > CL_DEVICE_PRINTF_BUFFER_SIZE; });
        describe_device(device, entry);
    }
    return platform;
}

} // namespace

std::vector<PlatformDescription> parse_description(std::string_view json) {
    const Json described = Json::parse(json);
    std::vector<PlatformDescription> platforms;
    for (const Json& platform : described.at("platforms"))
        platforms.push_back(describe_platform(platform));
    return platforms;
}

void apply_changes(DeviceTraits& device, std::string_view json) { describe_device(device, Json::parse(json)); }

} // namespace fake
