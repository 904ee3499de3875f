/// \file
/// The arguments of one launch, with their types erased.
#pragma once

#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A `LaunchArgument<T>` of any `T`.
struct AnyLaunchArgument {
    virtual ~AnyLaunchArgument() = default;
    virtual void check(Cursor& cursor) = 0;
    virtual void before(Cursor& cursor) = 0;
    virtual void set(Cursor& cursor) = 0;
    virtual void after(Cursor& cursor) = 0;
    [[nodiscard]] virtual bool has_before() const noexcept = 0;
};

template <class T>
struct ErasedLaunchArgument final : AnyLaunchArgument {
    LaunchArgument<T> argument;
    explicit ErasedLaunchArgument(const T& value) : argument{value} {}

    void check(Cursor& cursor) override {
        if (PlainOnly<T> && cursor.launch.is_async())
            cursor.next().refuse("an asynchronous launch cannot use host memory that it neither owns nor borrows");
        if (FollowsLaunch<T> && Internals::state(cursor.launch.queue()).is_placeholder)
            cursor.next().refuse("set_arguments cannot take an argument that cleat must follow through the launch");
        argument.check(cursor);
    }
    void before(Cursor& cursor) override { argument.before(cursor); }
    void set(Cursor& cursor) override { argument.set(cursor); }
    void after(Cursor& cursor) override { argument.after(cursor); }
    [[nodiscard]] bool has_before() const noexcept override { return HasBefore<T>; }
};

/// A copy of an argument. It never changes, so lists and threads may share it.
struct HeldArgument {
    virtual ~HeldArgument() = default;
    /// Returns the argument for one launch. If that needs a new object, the object is added to `made`.
    virtual AnyLaunchArgument& for_launch(std::vector<std::unique_ptr<AnyLaunchArgument>>& made) = 0;
};

template <class T>
struct HeldCopy final : HeldArgument {
    T value;
    ErasedLaunchArgument<Referent<T>> shared{value};
    explicit HeldCopy(T&& given) : value(std::move(given)) {}

    AnyLaunchArgument& for_launch(std::vector<std::unique_ptr<AnyLaunchArgument>>& made) override {
        if constexpr (HasStandIn<Referent<T>>)
            return *made.emplace_back(std::make_unique<ErasedLaunchArgument<Referent<T>>>(value));
        else
            return shared;
    }
};

template <class T>
std::shared_ptr<HeldArgument> hold_argument([[maybe_unused]] T argument) {
    if constexpr (check_argument_types<T>())
        return detail::share<HeldCopy<T>>(std::move(argument));
    else
        return nullptr;
}

struct ArgumentList {
    struct Entry {
        std::optional<std::string> name;
        std::size_t index; ///< Used if the entry has no name.
        std::shared_ptr<HeldArgument> held;
    };

    std::vector<Entry> entries;
    bool only_added = true; ///< No argument was set by name or index, so messages count from 1 as for any launch.

    void set(std::string_view name, std::shared_ptr<HeldArgument> held);
    void set(std::size_t index, std::shared_ptr<HeldArgument> held);
    void add(std::shared_ptr<HeldArgument> held);
};

/// A whole list during one launch, in the order of the kernel's parameters.
class LaunchArgumentList {
public:
    static constexpr bool has_hooks = true;

    /// Throws unless the list has one argument for each parameter.
    LaunchArgumentList(const KernelState& kernel, const ArgumentList& list);
    LaunchArgumentList(const LaunchArgumentList&) = delete;
    LaunchArgumentList& operator=(const LaunchArgumentList&) = delete;
    ~LaunchArgumentList() = default;

    void check(Cursor& cursor) {
        Launcher::count_from_zero(cursor.launch, from_zero_);
        for_all(&AnyLaunchArgument::check, cursor);
    }
    void before(Cursor& cursor) { for_all(&AnyLaunchArgument::before, cursor); }
    void set(Cursor& cursor) { for_all(&AnyLaunchArgument::set, cursor); }
    void after(Cursor& cursor) { for_all(&AnyLaunchArgument::after, cursor); }

    [[nodiscard]] bool has_before() const noexcept {
        for (std::size_t index = 0; index < count_; ++index)
            if (items_[index]->has_before())
                return true;
        return false;
    }

private:
    void for_all(void (AnyLaunchArgument::*step)(Cursor&), Cursor& cursor) {
        for (std::size_t index = 0; index < count_; ++index)
            (items_[index]->*step)(cursor);
    }

    std::size_t count_;
    bool from_zero_;
    std::array<AnyLaunchArgument*, 128> few_; ///< Enough for the 1024 bytes of parameters that every device allows.
    std::vector<AnyLaunchArgument*> many_;
    AnyLaunchArgument** items_;
    std::vector<std::unique_ptr<AnyLaunchArgument>> made_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/argument_list.ipp>
#endif
