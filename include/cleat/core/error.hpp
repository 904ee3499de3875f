/// \file
/// The exceptions that the library throws.
#pragma once

#include <cleat/core/error_name.hpp>

#include <memory>
#include <stdexcept>
#include <string>

namespace cleat::inline CLEAT_ABI {

/// A failed driver call, or a mistake that cleat caught before the driver saw it.
///
/// \snippet core.cpp Error
class CLEAT_EXCEPTION Error : public std::runtime_error {
public:
    /// Makes an error with an OpenCL error code. `what()` is the message followed by the code's name in brackets.
    Error(cl_int code, std::string_view message);

    /// Returns the OpenCL error code.
    [[nodiscard]] cl_int code() const noexcept { return code_; }

protected:
    /// Makes an error whose `what()` has `details` on the lines after the message.
    Error(cl_int code, std::string_view message, std::string_view details);

private:
    cl_int code_;
};

/// A program that did not compile or link.
///
/// \snippet core.cpp BuildError
class CLEAT_EXCEPTION BuildError : public Error {
public:
    /// Makes an error from a compiler's log. `what()` holds both the message and the log.
    BuildError(cl_int code, std::string_view message, std::string_view log);

    /// Returns the compiler's log.
    [[nodiscard]] const std::string& log() const noexcept { return *log_; }

private:
    std::shared_ptr<const std::string> log_; // shared, so that copying the exception cannot throw
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/error.ipp>
#endif
