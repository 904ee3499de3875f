/// \file
/// Makes a program's kernels.
#pragma once

#include <cleat/core/detail/os/files.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Sets the pointee types of pointers to `bool` and to address-sized integers. The latter stay unknown if the devices
/// differ in their address size.
CLEAT_SETUP inline Signature with_device_types(const BuildInput& input, Signature signature) {
    for (Parameter& parameter : signature.parameters) {
        if (parameter.space == AddressSpace::none || parameter.type.size != 0 || input.from_il)
            continue;
        if (named_type(parameter) == "bool") {
            parameter.type = {.size = 1, .made_of = Scalar::u8};
        } else if (has_word("size_t ptrdiff_t intptr_t uintptr_t", named_type(parameter))) {
            cl_uint bits = 0;
            for (const Device& device : input.context.devices())
                bits |= device.info<CL_DEVICE_ADDRESS_BITS>();
            if (bits == 32 || bits == 64)
                parameter.type = {.size = bits / 8, .made_of = bits == 32 ? Scalar::u32 : Scalar::u64};
        }
    }
    return signature;
}

CLEAT_SETUP inline Signature signature_of(const ProgramState& program, cl_kernel kernel) {
    const std::string name = query<CL_KERNEL_FUNCTION_NAME>(kernel);
    for (const Signature& known : program.signatures)
        if (known.name == name)
            return with_device_types(program.input, known);
    std::vector<Signature> one;
    one.push_back(read_signature(kernel, program.input.context.devices().front()));
    return with_device_types(program.input, std::move(with_resolved_types(program.input, std::move(one)).front()));
}

/// Whether the source declares a function of this name without the word `kernel`.
CLEAT_SETUP inline bool has_ordinary_function(std::string_view source, std::string_view name) {
    std::size_t depth = 0;
    bool is_kernel = false;
    Token previous;
    for (LineReader reader{source}; reader.next();) {
        std::string_view rest = parts_of(reader.line).word.empty() ? std::string_view{reader.line} : "";
        for (Token token = take_token(rest); !token.text.empty(); previous = token, token = take_token(rest)) {
            if (depth == 0 && !is_kernel && previous == name && token == "(")
                return true;
            depth = depth + (token == "{") - (token == "}" && depth != 0);
            is_kernel = has_word("kernel __kernel", token.text) || (is_kernel && !has_word("; }", token.text));
        }
    }
    return false;
}

[[noreturn]] CLEAT_COLD inline void fail_kernel_name(const ProgramState& program, std::string_view name) {
    const bool is_function = has_ordinary_function(program.input.text + join(program.linked.texts, "\n"), name);
    fail(CL_INVALID_KERNEL_NAME,
         {"the program has no kernel \"", name, "\"",
          is_function
              ? text({", only an ordinary function of that name: declare it as \"kernel void ", name, "(...)\""})
              : "",
          "; its kernels are: ", program.kernel_names.empty() ? "(none)" : join(program.kernel_names, ", ")});
}

/// Creates a kernel and sets `signature`. Throws if the program has no kernel of that name.
CLEAT_SETUP inline Handle<cl_kernel> create_kernel(const ProgramState& program, std::string_view name,
                                                   Signature& signature) {
    check_driver_usable();
    if (!has_kernel(program, name))
        fail_kernel_name(program, name);
    const std::string terminated{name};
    cl_int code = CL_SUCCESS;
    Handle kernel{api::clCreateKernel(program.handle.get(), terminated.c_str(), &code)};
    if (code != CL_SUCCESS && !program.cache_entry.empty() && !program.input.text.empty()) {
        log(LogLevel::warn, {"program cache: ", program.cache_entry, " gives no kernel \"", name, "\" and is dropped"});
        remove_file(program.cache_entry);
        kernel = Handle{api::clCreateKernel(build_text(program.input).handle.get(), terminated.c_str(), &code)};
    }
    if (code != CL_SUCCESS) // some drivers compile only now
        check_build(code, text({"create the kernel \"", name, "\""}).c_str(), {},
                    read_log(program.input.context, program.handle.get(), program.input.text));

    signature = signature_of(program, kernel.get());
    return kernel;
}

} // namespace cleat::inline CLEAT_ABI::detail
