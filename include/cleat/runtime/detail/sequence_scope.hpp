/// \file
/// The time in which a thread enqueues an asynchronous `sequence`.
#pragma once

#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Makes this thread's plain commands on the queue the pieces of one asynchronous command. It runs the user's code, so
/// unlike an `ExclusiveScope` it holds no lock.
class SequenceScope {
public:
    explicit SequenceScope(const Async& on);
    SequenceScope(const SequenceScope&) = delete;
    SequenceScope& operator=(const SequenceScope&) = delete;
    ~SequenceScope();

    /// The event that spans the pieces.
    [[nodiscard]] Event end();

private:
    const Queue& queue_;
    QueueState& state_;
    EventPtr first_;
    bool is_tracked_ = false; ///< A user event may cancel the sequence, or has cancelled it already.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/sequence_scope.ipp>
#endif
