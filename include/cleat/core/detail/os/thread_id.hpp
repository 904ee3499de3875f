/// \file
/// Tells threads apart, without the cost of `<thread>` in the separately compiled mode.
#pragma once

#include <cleat/core/config.hpp>

#include <cstdint>

namespace cleat::inline CLEAT_ABI::detail {

enum class ThreadId : std::uint64_t {};

ThreadId current_thread() noexcept;

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/thread_id.ipp>
#endif
