/// \file
/// The exceptions that the library throws.
#pragma once

#include <cleat/core/error_name.hpp>
#include <cleat/core/text.hpp>

#include <memory>
#include <stdexcept>

namespace cleat::inline CLEAT_ABI {

/// A failed driver call, or a mistake that cleat caught before the driver saw it.
class Error : public std::runtime_error {
public:
    /// `what()` is the message followed by the code's name in brackets.
    Error(cl_int code, std::string_view message) : Error{code, message, {}} {}

    /// The OpenCL error code.
    [[nodiscard]] cl_int code() const noexcept { return code_; }

protected:
    /// Puts `details` on the lines after the message.
    CLEAT_COLD Error(cl_int code, std::string_view message, std::string_view details)
        : std::runtime_error{detail::text({message, " [", error_name(code).empty() ? "OpenCL error " : "",
                                           error_name(code).empty() ? detail::Piece{code} : error_name(code), "]",
                                           details.empty() ? "" : "\n", details})},
          code_{code} {}

private:
    cl_int code_;
};

/// A program that did not compile or link.
class BuildError : public Error {
public:
    /// `what()` holds both the message and the log.
    CLEAT_COLD BuildError(cl_int code, std::string_view message, std::string_view log)
        : Error{code, message, log}, log_{std::make_shared<std::string>(log)} {}

    /// The compiler's log.
    [[nodiscard]] const std::string& log() const noexcept { return *log_; }

private:
    std::shared_ptr<const std::string> log_; // shared, so that copying the exception cannot throw
};

namespace detail {

[[noreturn]] CLEAT_COLD inline void fail(cl_int code, Pieces message) { throw Error{code, text(message)}; }

/// Throws "cannot ACTION [CODE]" unless a driver call succeeded.
inline void check(cl_int code, const char* action) {
    if (code != CL_SUCCESS) [[unlikely]]
        fail(code, {"cannot ", action});
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
