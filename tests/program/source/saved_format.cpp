#include "program/source/scratch.hpp"

#include <cleat/program/detail/cache/saved_format.hpp>

namespace {

using cleat::detail::decode;
using cleat::detail::encode;
using cleat::detail::SavedProgram;

SavedProgram random_program(std::mt19937& random) {
    const auto bytes = [&] {
        std::string text(random() % 12, '\0');
        for (char& byte : text)
            byte = static_cast<char>(random());
        return text;
    };
    const cleat::TypeInfo types[] = {{.made_of = cleat::Scalar::i32},
                                     {.size = 12},
                                     cleat::type_of<char>,
                                     cleat::type_of<cleat::float3>,
                                     cleat::type_of<cleat::double16>};
    SavedProgram program{bytes(), bytes(), bytes()};
    for (auto count = random() % 3; count > 0; --count)
        program.devices.push_back({bytes(), bytes(), bytes(), bytes(), bytes()});
    for (auto count = random() % 3; count > 0; --count) {
        program.signatures.push_back({bytes()});
        program.unsplit.push_back(bytes());
        for (auto parameters = random() % 4; parameters > 0; --parameters)
            program.signatures.back().parameters.push_back(
                {bytes(), bytes(), static_cast<cleat::ParameterKind>(random() % 6),
                 static_cast<cleat::AddressSpace>(random() % 4), static_cast<cleat::Access>(random() % 4),
                 types[random() % 5]});
    }
    return program;
}

/// Every field, in words.
std::string spelled_out(const SavedProgram& program) {
    using cleat::detail::append;
    std::string out = cleat::detail::text(
        {program.source, "|", program.options, "|", program.log, "|", cleat::detail::join(program.unsplit, ",")});
    for (const auto& device : program.devices)
        append(out,
               {"\n", device.platform, "|", device.name, "|", device.driver, "|", device.details, "|", device.binary});
    for (const cleat::Signature& signature : program.signatures) {
        append(out, {"\n", signature.name});
        for (const cleat::Parameter& parameter : signature.parameters)
            append(out, {"|", parameter.name, " ", parameter.type_name, " ", static_cast<int>(parameter.kind),
                         static_cast<int>(parameter.space), static_cast<int>(parameter.access), " ",
                         cleat::type_name(parameter.type), " ", parameter.type.size, " ",
                         static_cast<int>(parameter.type.made_of)});
    }
    return out;
}

std::string with_new_checksum(std::string bytes) {
    bytes.resize(bytes.size() - 8);
    cleat::detail::put_numbers(bytes, {cleat::detail::checksum(bytes)});
    return bytes;
}

bool decodes(std::string_view bytes) {
    try {
        decode(bytes, "the file");
        return true;
    } catch (const cleat::Error& error) {
        REQUIRE(error.code() == CL_INVALID_BINARY);
        return false;
    }
}

} // namespace

TEST_CASE("a file of version 1 is read for good") {
    using cleat::ParameterKind;
    const std::string bytes = scratch::read(CLEAT_TEST_SOURCE_DIR "/program/source/data/version-1.program");
    const SavedProgram program = decode(bytes, "the fixture");
    CHECK(spelled_out(program).starts_with("the source|-DN=1|the log|\nPlatform|Device|1.0|details|binary\nblur|"));

    std::string declarations;
    std::vector<ParameterKind> kinds;
    for (const cleat::Parameter& parameter : program.signatures.at(0).parameters) {
        declarations += cleat::to_string(parameter) + ": " + cleat::type_name(parameter.type) + "; ";
        kinds.push_back(parameter.kind);
    }
    CHECK(declarations ==
          "real a: float; global const int3* b: int3; constant Body* c: 32-byte struct; local double* d: double; "
          "write_only image2d_t e: 0-byte struct; sampler_t f: 0-byte struct; : 0-byte struct; ");
    CHECK(kinds == std::vector{ParameterKind::value, ParameterKind::memory, ParameterKind::memory, ParameterKind::local,
                               ParameterKind::image, ParameterKind::sampler, ParameterKind::unknown});

    std::string later = bytes;
    later[8] = 3;
    CHECK_ERROR(decode(with_new_checksum(later), "the file"), "format version 3", "reads versions 1 to 2");

    std::string unsplit = bytes;
    unsplit[16] = 0;
    CHECK(scratch::holds(decode(with_new_checksum(unsplit), "the file").unsplit.at(0), "format 1"));
    CHECK(spelled_out(decode(encode(program), "the file")) == spelled_out(program));
}

TEST_CASE("a file of version 2 is read for good") {
    const SavedProgram program =
        decode(scratch::read(CLEAT_TEST_SOURCE_DIR "/program/source/data/version-2.program"), "the fixture");
    CHECK(spelled_out(program) == "the source|-DN=1|the log|,it can reach barrier\nPlatform|Device|1.0|details|binary\n"
                                  "scale|x real* 210 float 4 0\nsum|m row* 211 0-byte struct of float 0 10");
}

TEST_CASE("a random program survives saving, and no cut or changed byte goes unnoticed") {
    std::mt19937 random{3};
    for (int round = 0; round < 40; ++round) {
        const SavedProgram program = random_program(random);
        const std::string bytes = encode(program);
        REQUIRE(spelled_out(decode(bytes, "the file")) == spelled_out(program));
        REQUIRE_FALSE(decodes(bytes + '\n'));
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            CAPTURE(round, at);
            std::string changed = bytes;
            changed[at] = static_cast<char>(changed[at] ^ static_cast<char>(1 + random() % 255));
            REQUIRE_FALSE(decodes(changed));
            REQUIRE_FALSE(decodes(bytes.substr(0, at)));
            // With a right checksum the bytes are refused, or are just what some program gives.
            if (changed = with_new_checksum(changed); decodes(changed) && at != 8)
                REQUIRE(encode(decode(changed, "the file")) == changed);
        }
    }
}
