/// \file
/// The steps of a launch. It checks the arguments, calls their `before`, sets them and enqueues the kernel under the
/// locks of the queue and the kernel, and calls their `after`.
#pragma once

#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/program/basic_arguments.hpp>
#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/launch/launch_check.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class T>
concept HasBefore = requires(Launch& launch, const ArgumentSlot& slot, const T& value) {
    KernelArgument<T>::before(launch, slot, value);
};

template <class T, class... StandIn>
concept HasAfter = requires(Launch& launch, const ArgumentSlot& slot, const T& value, StandIn&... stand_in) {
    KernelArgument<T>::after(launch, slot, value, stand_in...);
};

template <HasBefore T>
using StandIn = decltype(KernelArgument<T>::before(std::declval<Launch&>(), std::declval<const ArgumentSlot&>(),
                                                   std::declval<const T&>()));

template <class T>
concept HasStandIn = HasBefore<T> && !std::is_void_v<StandIn<T>>;

template <class T>
concept PlainOnly = KernelArgument<T>::plain_only;

template <class T>
constexpr bool follows_launch() {
    if constexpr (HasStandIn<T>)
        return HasAfter<T> || HasAfter<T, StandIn<T>> || follows_launch<StandIn<T>>();
    else
        return HasAfter<T>;
}

/// An argument that has work to do once the kernel is enqueued, or whose stand-in has.
template <class T>
concept FollowsLaunch = follows_launch<T>();

/// What an argument refers to, if it is a `std::ref`.
template <class T>
using Referent = std::remove_cvref_t<std::unwrap_ref_decay_t<T>>;

template <class... Args>
constexpr bool check_argument_types() {
    constexpr bool valid = (IsKernelArgument<Args> && ...);
    static_assert(valid, "cleat: this is not a kernel argument. A kernel cannot see host memory: pass a cleat::Buffer, "
                         "or wrap a host range in cleat::in(), cleat::out() or cleat::inout(). For a type of your own, "
                         "specialise cleat::KernelArgument");
    return valid;
}

[[noreturn]] CLEAT_COLD void fail_count(const KernelState& kernel, std::size_t given);

class LaunchArgumentList;

struct Launcher {
    /// Hands out the slots of a launch in order.
    struct Cursor {
        Launch& launch;
        cl_uint index = 0;
        ArgumentSlot next() noexcept { return {launch, index++, nullptr}; }
        /// Returns a slot whose messages name the value's buffer, if it has one.
        template <class T>
        CLEAT_HOT ArgumentSlot next([[maybe_unused]] const T& value) {
            if constexpr (requires { KernelArgument<T>::buffer_state(value); })
                return {launch, index++, KernelArgument<T>::buffer_state(value)};
            else
                return next();
        }
        template <class T>
        CLEAT_HOT void check_next(const T& value) {
            next(value).template check_type_of<T>();
        }
    };

    static void need_event(Launch& launch) noexcept { launch.command_.need_event(); }

    static void count_from_zero(Launch& launch, bool does) noexcept { launch.from_zero_ = does; }

    /// Each argument has the members of a `LaunchArgument`, and takes its slots from the cursor.
    template <QueueOrAsync On, class... Args>
    CLEAT_HOT static auto run(const On& on, KernelState& kernel, const Range& range, std::size_t count,
                              Args&&... arguments) {
        Launch launch{on, kernel};
        QueueState& queue = launch.command_.state();
        if (count != kernel.signature.parameters.size()) [[unlikely]]
            fail_count(kernel, count);
        [[maybe_unused]] Cursor cursor{launch};
        (arguments.check(cursor), ...);
        const Grid grid = plan_grid(kernel, queue, launch.limits_, range);
        if (grid.size[0] == 0 || grid.size[1] == 0 || grid.size[2] == 0) [[unlikely]]
            return launch.command_.result<On>();

        if (queue.check != CheckMode::off) [[unlikely]]
            begin_check(launch);
        cursor.index = 0;
        (arguments.before(cursor), ...);
        for (MemoryRecovery recovery;;) {
            try {
                const ExclusiveScope scope{queue};
                const std::lock_guard lock{kernel.mutex};
                cursor.index = 0;
                (arguments.set(cursor), ...);
                if (queue.quirks.needs_kernels_kept && kernel.last_queue != queue.serial) [[unlikely]]
                    kernel.functions->keep_for_launches(kernel, queue);
                if (const KernelLaunch ready{launch.command_, kernel, launch.limits_, range, grid}; launch.check_)
                    [[unlikely]]
                    kernel.functions->enqueue_checked(ready, *launch.check_);
                else
                    enqueue_kernel(ready);
                break;
            } catch (const Error& error) {
                if (!prepare_retry(launch, error, recovery))
                    throw;
            }
        }
        if constexpr ((Args::has_hooks || ...)) {
            cursor.index = 0;
            (arguments.after(cursor), ...);
            if (!launch.tails_.empty()) [[unlikely]]
                join_tails(launch);
        }
        if (launch.check_) [[unlikely]]
            launch.check_->conclude();
        return launch.command_.result<On>();
    }

    /// Takes the steps of a launch up to setting the arguments. The kernel then keeps `owner`.
    static void preset(KernelState& kernel, LaunchArgumentList& arguments, std::shared_ptr<void> owner);

    /// Returns false unless the error is that of a full device, and the kernel was not enqueued. Otherwise makes room
    /// for another attempt, or throws.
    static bool prepare_retry(Launch& launch, const Error& error, MemoryRecovery& recovery);

    static void begin_check(Launch& launch);
    static void join_tails(Launch& launch);
};

using Cursor = Launcher::Cursor;

/// One argument during one launch.
template <class T>
struct LaunchArgument {
    static constexpr bool has_hooks = HasBefore<T> || HasAfter<T>;
    const T& value;

    CLEAT_HOT void check(Cursor& cursor) const { cursor.check_next(value); }

    void before(Cursor& cursor) const {
        [[maybe_unused]] const ArgumentSlot slot = cursor.next();
        if constexpr (HasAfter<T>)
            Launcher::need_event(cursor.launch);
        if constexpr (HasBefore<T>)
            KernelArgument<T>::before(cursor.launch, slot, value);
    }

    CLEAT_HOT void set(Cursor& cursor) const { KernelArgument<T>::set(cursor.next(value), value); }

    void after(Cursor& cursor) const {
        [[maybe_unused]] const ArgumentSlot slot = cursor.next();
        if constexpr (HasAfter<T>)
            KernelArgument<T>::after(cursor.launch, slot, value);
    }
};

/// An argument whose `before` returns another argument to set in its place.
template <HasStandIn T>
struct LaunchArgument<T> {
    static constexpr bool has_hooks = true;
    const T& value;
    std::optional<StandIn<T>> stand_in{};
    std::optional<LaunchArgument<StandIn<T>>> inner{};

    void check(Cursor& cursor) const { cursor.check_next(value); }

    void before(Cursor& cursor) {
        if constexpr (HasAfter<T, StandIn<T>>)
            Launcher::need_event(cursor.launch);
        stand_in.emplace(KernelArgument<T>::before(cursor.launch, Cursor{cursor}.next(value), value));
        inner.emplace(LaunchArgument<StandIn<T>>{*stand_in});
        Cursor same = cursor;
        inner->check(same);
        inner->before(cursor);
    }

    void set(Cursor& cursor) { inner->set(cursor); }

    void after(Cursor& cursor) {
        [[maybe_unused]] const ArgumentSlot slot = Cursor{cursor}.next();
        inner->after(cursor);
        if constexpr (HasAfter<T, StandIn<T>>)
            KernelArgument<T>::after(cursor.launch, slot, value, *stand_in);
    }
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/launcher.ipp>
#endif
