/// \file
/// What a saved program or a cache entry holds, and its bytes, which docs/reference/program-format.md describes.
#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/program/signature.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct SavedDevice {
    std::string platform{}, name{}, driver{};
    std::string details{}; ///< Everything else about the device and platform that may change a build.
    std::string binary{};
};

struct SavedProgram {
    std::string source{}, options{}, log{};
    std::vector<SavedDevice> devices{};
    std::vector<Signature> signatures{};
    /// For each signature, the result of `why_unsplit`. A cache entry has none, because its source is always at hand.
    std::vector<std::string> unsplit{};
};

inline constexpr std::string_view saved_magic = "\211CLEAT\r\n";
inline constexpr std::uint64_t saved_version = 2;

CLEAT_SETUP inline void put_numbers(std::string& out, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers)
        for (int shift = 0; shift < 64; shift += 8)
            out += static_cast<char>(number >> shift & 0xff);
}

CLEAT_SETUP inline void put_texts(std::string& out, std::initializer_list<std::string_view> texts) {
    for (const std::string_view value : texts) {
        put_numbers(out, {value.size()});
        out += value;
    }
}

/// Serializes all that a build depends on. Builds with equal inputs have equal results.
CLEAT_SETUP inline std::string build_inputs(const SavedProgram& program) {
    std::string out;
    put_texts(out, {program.source, program.options});
    for (const SavedDevice& device : program.devices)
        put_texts(out, {device.platform, device.name, device.driver, device.details});
    return out;
}

CLEAT_SETUP inline std::string encode(const SavedProgram& program) {
    std::string out{saved_magic};
    put_numbers(out, {saved_version});
    put_texts(out, {program.source, program.options, program.log});
    put_numbers(out, {program.devices.size()});
    for (const SavedDevice& device : program.devices)
        put_texts(out, {device.platform, device.name, device.driver, device.details, device.binary});
    put_numbers(out, {program.signatures.size()});
    for (std::size_t index = 0; index < program.signatures.size(); ++index) {
        const Signature& signature = program.signatures[index];
        put_texts(out, {signature.name, program.unsplit.empty() ? std::string_view{"it comes from a cache entry"}
                                                                : program.unsplit.at(index)});
        put_numbers(out, {signature.parameters.size()});
        for (const Parameter& parameter : signature.parameters) {
            put_texts(out, {parameter.name, parameter.type_name});
            put_numbers(out, {static_cast<std::uint64_t>(parameter.kind), static_cast<std::uint64_t>(parameter.space),
                              static_cast<std::uint64_t>(parameter.access),
                              static_cast<std::uint64_t>(parameter.type.scalar), parameter.type.lanes,
                              parameter.type.size, static_cast<std::uint64_t>(parameter.type.made_of)});
        }
    }
    put_numbers(out, {checksum(out)});
    return out;
}

struct SavedReader {
    std::string_view rest;
    std::string_view subject;

    CLEAT_SETUP void require(bool condition) const {
        if (!condition)
            fail(CL_INVALID_BINARY, {subject, " is damaged or incomplete"});
    }

    CLEAT_SETUP std::uint64_t number(std::uint64_t most = UINT64_MAX) {
        require(rest.size() >= 8);
        std::uint64_t value = 0;
        for (std::size_t index = 8; index-- > 0;)
            value = value << 8 | static_cast<unsigned char>(rest[index]);
        rest.remove_prefix(8);
        require(value <= most);
        return value;
    }

    /// Reads the number of items that follow, each of at least `least` bytes. The bytes that are left bound the number,
    /// so that a damaged count cannot cause a large allocation.
    std::size_t count(std::size_t least) { return static_cast<std::size_t>(number(rest.size() / least)); }

    template <class Enum>
    Enum up_to(Enum last) {
        return static_cast<Enum>(number(static_cast<std::uint64_t>(last)));
    }

    CLEAT_SETUP void texts(std::initializer_list<std::string*> values) {
        for (std::string* value : values) {
            const std::size_t size = count(1);
            require(size <= rest.size());
            *value = rest.substr(0, size);
            rest.remove_prefix(size);
        }
    }
};

/// Parses a saved program. Throws an error whose message begins with `subject` if the bytes are damaged or incomplete,
/// or have an unknown version.
CLEAT_SETUP inline SavedProgram decode(std::string_view bytes, std::string_view subject) {
    if (!bytes.starts_with(saved_magic))
        fail(CL_INVALID_BINARY, {subject, " is not a program that cleat saved, or its start is damaged"});
    SavedReader in{bytes.substr(saved_magic.size()), subject};
    const std::uint64_t version = in.number();
    const std::size_t end = bytes.size() - 8;
    in.require(in.rest.size() >= 8 &&
               SavedReader{bytes.substr(end), subject}.number() == checksum(bytes.substr(0, end)));
    if (version == 0 || version > saved_version)
        fail(CL_INVALID_BINARY,
             {subject, " has format version ", version, ", and this cleat reads versions 1 to ", saved_version});
    in.rest.remove_suffix(8);

    SavedProgram program;
    const bool all_split = version == 1 && in.number(1) != 0;
    in.texts({&program.source, &program.options, &program.log});
    program.devices = std::vector<SavedDevice>(in.count(40));
    for (SavedDevice& device : program.devices)
        in.texts({&device.platform, &device.name, &device.driver, &device.details, &device.binary});
    program.signatures = std::vector<Signature>(in.count(16));
    for (Signature& signature : program.signatures) {
        in.texts({&signature.name});
        std::string& unsplit = program.unsplit.emplace_back(
            all_split ? "" : "it was saved in format 1, which says only that some kernel of its program could tell");
        if (version > 1)
            in.texts({&unsplit});
        signature.parameters = std::vector<Parameter>(in.count(64));
        for (Parameter& parameter : signature.parameters) {
            in.texts({&parameter.name, &parameter.type_name});
            parameter.kind = in.up_to(ParameterKind::sampler);
            parameter.space = in.up_to(AddressSpace::local);
            parameter.access = in.up_to(Access::none);
            TypeInfo& type = parameter.type;
            type.scalar = in.up_to(Scalar::f64);
            type.lanes = static_cast<unsigned char>(in.number(type.scalar == Scalar::none ? 0 : 16));
            type.size = static_cast<std::size_t>(in.number(SIZE_MAX));
            type.made_of = version > 1 ? in.up_to(Scalar::f64) : Scalar::none;
            in.require(type.scalar == Scalar::none ||
                       (type.size != 0 && type.size == parse_type(type_name(type)).size));
        }
    }
    in.require(in.rest.empty());
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
