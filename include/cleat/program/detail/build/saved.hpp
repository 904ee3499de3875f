/// \file
/// Saves programs, and loads them.
#pragma once

#include <cleat/program/detail/build/binaries.hpp>
#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/signatures.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t saved_size_limit = std::size_t{1} << 30;

CLEAT_SETUP inline std::string save_program(const ProgramState& program, bool with_source) {
    const BuildInput& input = program.input;
    const std::string& source = input.text_to_save.empty() ? input.text : input.text_to_save;
    SavedProgram saved{with_source ? source : "", input.options, with_source ? program.log : "",
                       identify_devices(input.context.devices()), program.signatures};
    read_binaries(input.context, program.handle.get(), saved.devices);
    if (!has_binaries(saved.devices))
        fail(CL_INVALID_PROGRAM_EXECUTABLE,
             {"cannot save the program: the driver has no binary of it for every device"});
    if (saved.signatures.empty())
        saved.signatures = with_resolved_types(input, read_signatures(input, program));
    for (const Signature& signature : saved.signatures)
        saved.unsplit.push_back(why_unsplit(program, signature.name));
    return encode(saved);
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> load_program(const Context& context, std::string_view bytes,
                                                              std::string_view subject) {
    SavedProgram saved = decode(bytes, subject);
    std::vector<SavedDevice> devices = identify_devices(context.devices());
    std::string other_driver;
    for (SavedDevice& device : devices) {
        const SavedDevice* found = nullptr;
        std::string offered;
        for (const SavedDevice& candidate : saved.devices) {
            append(offered, {offered.empty() ? "" : ", ", candidate.name, " (", candidate.platform, ")"});
            if (candidate.name == device.name && candidate.platform == device.platform)
                found = &candidate;
        }
        if (!found)
            fail(CL_INVALID_DEVICE,
                 {subject, " was saved for ", offered, ", not for ", device.name, " (", device.platform, ")"});
        if (found->driver != device.driver)
            other_driver = text({", saved under driver ", found->driver, ", under driver ", device.driver});
        device.binary = found->binary;
    }
    saved.devices = std::move(devices);

    BuildInput input = input_without_source(context, saved.options);
    input.text = std::move(saved.source);
    input.source = input.text;

    try {
        Built restored = restore(input, saved);
        auto program = assemble(std::move(input), std::move(restored), std::move(saved.signatures));
        for (const std::string& kernel : program->kernel_names) {
            program->unsplit.push_back(text({"it was not saved with its program"}));
            for (std::size_t index = 0; index < saved.unsplit.size(); ++index)
                if (kernel == program->signatures[index].name)
                    program->unsplit.back() = saved.unsplit[index];
        }
        return program;
    } catch (const Error& error) {
        fail(CL_INVALID_BINARY, {"cannot load ", subject, other_driver, ": ", error.what()});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
