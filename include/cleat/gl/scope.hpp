/// \file
/// Hands objects from OpenGL to OpenCL and back.
#pragma once

#include <cleat/gl/object.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI {
namespace gl {

/// While it lives, a queue may use these objects and OpenGL must not. It begins after OpenGL's work on them, and
/// ends after the queue's; both block. Objects that an outer scope on the queue holds stay with that one. Move-only.
class Scope {
public:
    /// Throws, with nothing acquired, if an object's OpenGL context is not current, if the object was deleted or
    /// redefined, or if it is of another context or held on another queue.
    template <std::derived_from<Object>... Objects>
    explicit Scope(const Queue& queue, const Objects&... objects) : Scope{queue, std::vector<Object>{objects...}} {}

    /// The same for a list that is built at run time.
    Scope(const Queue& queue, const std::vector<Object>& objects) : queue_{queue} {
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
            hand_over(true);
        }
        for (const auto& object : held_)
            object->holder = queue_.native();
    }

    /// Leaves the other holding nothing.
    Scope(Scope&&) noexcept = default;
    Scope& operator=(Scope&&) = delete;

    /// Releases, and logs a failure.
    ~Scope() {
        try {
            release();
        } catch (const std::exception& error) {
            detail::log(LogLevel::warn, {error.what()});
        }
        for (const auto& object : held_)
            object->holder = nullptr;
    }

    /// Ends the scope early, and throws a failure that the destructor could only log. It may then be tried again.
    void release() {
        if (!shared_.empty()) {
            hand_over(false);
            shared_.clear();
        }
        if (!held_.empty())
            queue_.finish();
        std::exception_ptr failure; // one object's must not cost the others their results
        std::erase_if(held_, [&](const auto& object) {
            try {
                give_back(*object);
                return true;
            } catch (const Error&) {
                failure = failure ? failure : std::current_exception();
                return false;
            }
        });
        if (failure)
            std::rethrow_exception(failure);
    }

private:
    void add(const std::shared_ptr<detail::GlObject>& object) {
        if (object->context.native() != detail::Internals::state(queue_).raw_context)
            object->refuse({"it belongs to another context than the queue"}, CL_INVALID_CONTEXT);
        cl_command_queue holder = object->holder;
        if (holder == queue_.native())
            return;
        if (holder)
            object->refuse({"a gl::Scope on another queue holds it"}, CL_INVALID_OPERATION);
        for (const auto& earlier : held_)
            if (earlier == object)
                return;
        object->check_current();
        object->check_unchanged();
        held_.push_back(object);
        if (object->shared)
            shared_.push_back(object->memory());
    }

    void give_back(detail::GlObject& object) const {
        if (detail::Command command{queue_}; !object.shared && detail::can_write(object.access)) {
            object.check_current();
            object.check_unchanged();
            object.store(command);
        }
        object.holder = nullptr;
    }

    void hand_over(bool acquire) const {
        const char* const action = acquire ? "acquire OpenGL objects" : "release OpenGL objects";
        auto& enqueue = acquire ? detail::api::clEnqueueAcquireGLObjects : detail::api::clEnqueueReleaseGLObjects;
        const auto call = [&](const detail::Ticket& t) {
            return enqueue(t.queue, static_cast<cl_uint>(shared_.size()), shared_.data(), t.wait_count, t.waits,
                           t.event);
        };
        detail::check(detail::Command{queue_}.try_enqueue({"transfer", action, 0}, call), action);
    }

    Queue queue_;
    std::vector<std::shared_ptr<detail::GlObject>> held_;
    std::vector<cl_mem> shared_; ///< Those of them that the driver has yet to release.
};

} // namespace gl

namespace detail {

/// The `Buffer` or `Image` of an OpenGL object, acquired for one launch unless a scope holds it already.
template <class Memory>
struct GlLoan {
    gl::Scope scope;
    Memory memory;
};

CLEAT_COLD inline gl::Scope acquire_for(const Launch& launch, const ArgumentSlot& slot, const gl::Object& object) {
    try {
        if (launch.is_async() && !object.acquired())
            fail(CL_INVALID_OPERATION, {"an asynchronous launch cannot wait for OpenGL: put it inside a gl::Scope"});
        return gl::Scope{launch.queue(), object};
    } catch (const Error& error) {
        const std::string_view message = error.what();
        slot.refuse(message.substr(0, message.rfind(" [")), error.code());
    }
}

/// The steps of a launch for `Wrapper`, whose counterpart `get` returns.
template <class Wrapper, class Memory, Memory (Wrapper::*get)() const>
struct GlArgument {
    static GlLoan<Memory> before(Launch& launch, const ArgumentSlot& slot, const Wrapper& object) {
        return {acquire_for(launch, slot, object), (object.*get)()};
    }

    static void after(Launch& launch, const ArgumentSlot&, const Wrapper& object, GlLoan<Memory>& loan) {
        loan.scope.release();
        if (!object.acquired()) // the launch has ended, and a queue may finish well after a kernel that failed
            launch.event().wait();
    }
};

} // namespace detail

/// \cond
template <class Memory>
struct KernelArgument<detail::GlLoan<Memory>> {
    static constexpr ArgumentType type = KernelArgument<Memory>::type;

    static void set(const ArgumentSlot& slot, const detail::GlLoan<Memory>& loan) { slot.set(loan.memory); }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
