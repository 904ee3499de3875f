#pragma once

#include <cleat/memory/detail/svm_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void use_svm(Command& command, const std::shared_ptr<SvmState>& memory, const char* action) {
    if (memory->raw_context != command.state().raw_context)
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": it belongs to another context than the queue"});
    command.keep_alive(memory);
}

} // namespace cleat::inline CLEAT_ABI::detail
