#pragma once

#include <cleat/runtime/detail/pending_errors.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// Whoever makes a command depend on a user event knows that the command is cancelled if that event fails.
CLEAT_SETUP inline bool needs_no_report(const CancellablePiece& piece) {
    const EventState* const command = piece.command.get();
    return piece.subject.empty() || piece.event->is_seen || piece.event->is_reported ||
           (command && (command->is_seen || command->depends_on_foreign || any_failed(command->depends_on)));
}

/// Returns whether the command has ended. Throws the failure that the verdict finds, unless that is known already.
CLEAT_SETUP inline bool try_judge(const Verdict& verdict) {
    if (!has_ended(*verdict.event))
        return false;
    outcome_of(*verdict.event);
    if (!verdict.event->is_seen && !verdict.event->is_reported)
        verdict.judge();
    return true;
}

CLEAT_INLINE void PendingErrors::add(const CancellablePiece& piece) {
    if (needs_no_report(piece))
        return;
    const std::lock_guard lock{mutex_};
    cancelled_.push_back(piece);
    has_cancelled_ = true;
}

CLEAT_INLINE void PendingErrors::drop_judged() {
    constexpr int most_failures = 16;
    int failures = 0;
    for (auto old = verdicts_.begin(); old != verdicts_.end() && process().may_block();) {
        old->has_failed = old->has_failed && !old->event->is_seen && !old->event->is_reported;
        try {
            if (!old->has_failed && !try_judge(*old))
                break;
        } catch (const Error&) {
            old->has_failed = true;
        }
        old = old->has_failed && ++failures <= most_failures ? std::next(old) : verdicts_.erase(old);
    }
}

CLEAT_INLINE void PendingErrors::add(Verdict verdict) {
    const std::lock_guard lock{mutex_};
    drop_judged();
    verdict.serial = verdict_count_++;
    verdicts_.push_back(std::move(verdict));
    has_verdicts_ = true;
}

CLEAT_INLINE std::size_t PendingErrors::add_unmarked(std::function<void()> judge) {
    const std::lock_guard lock{mutex_};
    unmarked_.push_back({.event = nullptr, .judge = std::move(judge), .serial = verdict_count_++});
    has_unmarked_ = true;
    return unmarked_.size();
}

CLEAT_INLINE bool PendingErrors::drop_passed(std::size_t count) {
    const std::lock_guard lock{mutex_};
    try {
        for (; !unmarked_.empty() && unmarked_.front().serial < count; unmarked_.pop_front())
            unmarked_.front().judge();
    } catch (const Error&) {
        return false;
    }
    has_unmarked_ = !unmarked_.empty();
    return true;
}

CLEAT_INLINE void PendingErrors::mark(const EventState& marker) {
    const std::lock_guard lock{mutex_};
    drop_judged();
    for (Verdict& verdict : unmarked_) { // an event notes whether its own verdict has been reported
        verdict.event = alias_of(marker);
        verdict.event->producer = marker.producer;
        verdict.event->before_await = marker.before_await;
        verdict.event->progress = marker.progress;
        verdict.event->position = marker.position;
    }
    verdicts_.splice(verdicts_.end(), unmarked_);
    has_verdicts_ = !verdicts_.empty() || driver_failure_ != CL_SUCCESS;
    has_unmarked_ = false;
}

CLEAT_INLINE void PendingErrors::keep_driver_failure(cl_int code) noexcept {
    const std::lock_guard lock{mutex_};
    if (driver_failure_ == CL_SUCCESS)
        driver_failure_ = code;
    has_verdicts_ = true;
}

CLEAT_INLINE void PendingErrors::inherit(PendingErrors& other, const EventPtr& event, bool in_order) {
    {
        const std::lock_guard lock{mutex_};
        for (const Verdict& own : verdicts_)
            own.event->verdict_holder = this;
    }
    std::list<Verdict> found;
    {
        const std::lock_guard lock{other.mutex_};
        for (const Verdict& verdict : other.verdicts_) {
            const bool is_earlier = !event || verdict.serial < event->verdicts_before;
            if (verdict.event->verdict_holder != this && !verdict.is_reserved &&
                (verdict.event == event || (is_earlier && (in_order || has_ended(*verdict.event)))))
                found.push_back(verdict);
        }
    }
    for (Verdict& verdict : found)
        add(std::move(verdict));
}

CLEAT_INLINE EventPtr PendingErrors::failed_event() {
    const std::lock_guard lock{mutex_};
    const CancellablePiece* const first = first_unreported();
    if (!first)
        return nullptr;
    for (const CancellablePiece& given : failed_events_)
        if (given.thread == current_thread())
            return given.event;
    EventPtr alias = alias_of(*first->event);
    for (const CancellablePiece& piece : cancelled_)
        alias->serial = (std::max)(alias->serial, piece.event->serial);
    failed_events_.push_back({alias});
    return alias;
}

CLEAT_INLINE EventList PendingErrors::awaiting_verdict(std::size_t count) {
    EventList events;
    const std::lock_guard lock{mutex_};
    for (const Verdict& verdict : verdicts_)
        if (verdict.serial < count)
            events.push_back(verdict.event);
    return events;
}

CLEAT_INLINE void PendingErrors::report_cancelled() {
    if (!has_cancelled())
        return;
    const std::lock_guard lock{mutex_};
    if (const CancellablePiece* const first = first_unreported()) {
        const Error error{
            first->event->failure,
            text({"a command on this queue was cancelled, as it stood behind an event that failed: ", first->subject})};
        acknowledge(current_thread(), SIZE_MAX);
        throw Error{error};
    }
}

CLEAT_INLINE void PendingErrors::report_verdicts() {
    if (!has_verdicts() || !process().may_block())
        return;
    const std::lock_guard lock{mutex_};
    if (const cl_int code = std::exchange(driver_failure_, CL_SUCCESS); code != CL_SUCCESS)
        fail(code, {"an earlier command on this queue failed on the device"});
    for (auto verdict = verdicts_.begin(); verdict != verdicts_.end();) {
        try {
            const bool may_report = !verdict->is_reserved || verdict->thread == current_thread();
            verdict = may_report && try_judge(*verdict) ? verdicts_.erase(verdict) : std::next(verdict);
        } catch (const Error&) {
            for (const Verdict& other : verdicts_)
                if (&other == &*verdict || (other.group && other.group == verdict->group))
                    other.event->is_reported = true;
            verdicts_.erase(verdict); // if the error is the driver's own, another try could throw it again
            has_verdicts_ = !verdicts_.empty();
            throw;
        }
    }
    has_verdicts_ = !verdicts_.empty();
}

CLEAT_INLINE void PendingErrors::release_verdicts() noexcept {
    if (!has_verdicts())
        return;
    const std::lock_guard lock{mutex_};
    for (Verdict& verdict : verdicts_)
        verdict.is_reserved = verdict.is_reserved && verdict.thread != current_thread();
}

CLEAT_INLINE const CancellablePiece* PendingErrors::first_unreported() {
    for (const CancellablePiece& given : failed_events_)
        if (given.event->is_seen)
            acknowledge(given.thread, given.event->serial);
    cancelled_.remove_if(needs_no_report);
    failed_events_.remove_if([&](const CancellablePiece& given) { return given.event->is_seen || cancelled_.empty(); });
    has_cancelled_ = !cancelled_.empty();
    for (const CancellablePiece& piece : cancelled_)
        if (!piece.is_reported_elsewhere || piece.thread == current_thread())
            return &piece;
    return nullptr;
}

CLEAT_INLINE void PendingErrors::acknowledge(ThreadId thread, std::size_t last_serial) {
    for (CancellablePiece& piece : cancelled_) {
        if (piece.event->serial > last_serial)
            continue;
        piece.is_reported_elsewhere = true;
        if (piece.thread == thread)
            piece.event->is_reported = true;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
