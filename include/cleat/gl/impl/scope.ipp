#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/external/detail/acquire_or_release.hpp>
#include <cleat/gl/detail/object_state.hpp>
#include <cleat/gl/scope.hpp>

#include <exception>

namespace cleat::inline CLEAT_ABI::gl {

CLEAT_INLINE Scope::Scope(const Queue& queue, const std::vector<Object>& objects) : queue_{queue} {
    for (const Object& object : objects)
        add(detail::Internals::shared_state(object));
    if (held_.empty())
        return;
    const detail::Gl& current = held_.front()->gl;
    current.flush_shader_writes();
    for (const auto& object : held_)
        if (detail::Command command{queue_}; !object->shared && !object->discard)
            object->fetch(command);
    if (!shared_.empty()) {
        current.finish();
        acquire_or_release(true);
    }
    for (const auto& object : held_)
        object->holder = queue_.native();
}

CLEAT_INLINE Scope::~Scope() {
    try {
        if (held_.empty() || detail::Internals::state(queue_).may_finish()) {
            release();
        } else {
            if (!shared_.empty())
                acquire_or_release(false);
            queue_.flush();
            detail::log(LogLevel::warn,
                        {"a gl::Scope ended where it cannot wait for its queue, so OpenGL may not see the results"});
        }
    } catch (const std::exception& error) {
        detail::log(LogLevel::warn, {error.what()});
    }
    for (const auto& object : held_)
        object->holder = nullptr;
}

CLEAT_INLINE void Scope::release() {
    if (!shared_.empty()) {
        acquire_or_release(false);
        shared_.clear();
    }
    if (!held_.empty())
        queue_.finish();
    std::exception_ptr failure; // if one object fails, the others must still be copied back
    std::erase_if(held_, [&](const auto& object) {
        try {
            release_object(*object);
            return true;
        } catch (const Error&) {
            if (!failure)
                failure = std::current_exception();
            return false;
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

CLEAT_INLINE void Scope::add(const std::shared_ptr<detail::GlObject>& object) {
    if (object->context.native() != detail::Internals::state(queue_).raw_context)
        object->refuse({detail::of_another_context}, CL_INVALID_CONTEXT);
    cl_command_queue holder = object->holder;
    if (holder == queue_.native())
        return;
    if (holder)
        object->refuse({"a gl::Scope on another queue holds it"}, CL_INVALID_OPERATION);
    if (detail::contains(held_, object))
        return;
    object->check_current();
    object->check_unchanged();
    held_.push_back(object);
    if (object->shared)
        shared_.push_back(object->memory());
}

CLEAT_INLINE void Scope::release_object(detail::GlObject& object) const {
    if (detail::Command command{queue_}; !object.shared && detail::can_write(object.access)) {
        object.check_current();
        object.check_unchanged();
        object.store(command);
    }
    object.holder = nullptr;
}

CLEAT_INLINE void Scope::acquire_or_release(bool acquire) const {
    const detail::SharingCalls& calls = held_.front()->calls;
    detail::Command command{queue_};
    detail::acquire_or_release(command, acquire ? "acquire OpenGL objects" : "release OpenGL objects", shared_,
                               acquire ? calls.acquire : calls.release);
}

} // namespace cleat::inline CLEAT_ABI::gl
