#pragma once

#include <cleat/runtime/detail/inspections.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void Inspections::add(Inspection inspection) {
    const std::lock_guard lock{mutex_};
    dialogues_ = dialogues_ || inspection.has_dialogue;
    pending_.push_back(std::move(inspection));
    any_ = true;
}

CLEAT_INLINE bool Inspections::has_dialogue() {
    const std::lock_guard lock{mutex_};
    return dialogues_ && std::any_of(pending_.begin(), pending_.end(),
                                     [](const Inspection& one) { return one.has_dialogue && !has_ended(*one.event); });
}

CLEAT_INLINE void Inspections::await_those_of(cl_command_queue queue) {
    if (!any_ || !process().may_block())
        return;
    std::list<std::shared_ptr<EventState>> events;
    {
        const std::lock_guard lock{mutex_};
        for (const Inspection& one : pending_)
            if (one.queue == queue)
                events.push_back(one.event);
    }
    for (const auto& event : events)
        await(*event);
}

CLEAT_INLINE void Inspections::report_ended(cl_command_queue only) {
    while (process().may_block()) {
        std::list<Inspection> ended;
        {
            const std::lock_guard lock{mutex_};
            const auto found = std::find_if(pending_.begin(), pending_.end(), [&](const Inspection& one) {
                return (!only || one.queue == only) && has_ended(*one.event);
            });
            if (found == pending_.end())
                return;
            ended.splice(ended.end(), pending_, found);
            any_ = !pending_.empty();
        }
        if (await(*ended.front().event) == CL_SUCCESS)
            ended.front().verdict();
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
