/// \file
/// The arguments of one launch, with their types erased.
#pragma once

#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A `Staged<T>` of any `T`.
struct AnyStaged {
    virtual ~AnyStaged() = default;
    virtual void check(Cursor& cursor) = 0;
    virtual void before(Cursor& cursor) = 0;
    virtual void set(Cursor& cursor) = 0;
    virtual void after(Cursor& cursor) = 0;
};

template <class T>
struct ErasedStaged final : AnyStaged {
    Staged<T> staged;
    explicit ErasedStaged(const T& value) : staged{value} {}

    void check(Cursor& cursor) override {
        if (PlainOnly<T> && cursor.launch.is_async())
            cursor.next().refuse("an asynchronous launch cannot use host memory that it neither owns nor borrows");
        staged.check(cursor);
    }
    void before(Cursor& cursor) override { staged.before(cursor); }
    void set(Cursor& cursor) override { staged.set(cursor); }
    void after(Cursor& cursor) override { staged.after(cursor); }
};

/// A copy of an argument. It never changes, so lists and threads may share it.
struct HeldArgument {
    virtual ~HeldArgument() = default;
    /// What must be made anew for each launch goes to `made`.
    virtual AnyStaged& stage(std::vector<std::unique_ptr<AnyStaged>>& made) = 0;
};

template <class T>
struct HeldCopy final : HeldArgument {
    T value;
    ErasedStaged<Referent<T>> shared{value};
    explicit HeldCopy(T&& given) : value(std::move(given)) {}

    AnyStaged& stage(std::vector<std::unique_ptr<AnyStaged>>& made) override {
        if constexpr (HasStandIn<Referent<T>>)
            return *made.emplace_back(std::make_unique<ErasedStaged<Referent<T>>>(value));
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
        std::size_t index; ///< If it has no name.
        std::shared_ptr<HeldArgument> held;
    };

    std::vector<Entry> entries;
    bool only_added = true; ///< Messages then count from 1, as for any launch.

    void set(std::string_view name, std::shared_ptr<HeldArgument> held);
    void set(std::size_t index, std::shared_ptr<HeldArgument> held);
    void add(std::shared_ptr<HeldArgument> held);
};

/// A whole list during one launch, in the order of the kernel's parameters.
class StagedList {
public:
    /// Throws unless there is one argument for each.
    StagedList(const KernelState& kernel, const ArgumentList& list);
    StagedList(const StagedList&) = delete;
    StagedList& operator=(const StagedList&) = delete;
    ~StagedList() = default;

    void check(Cursor& cursor) {
        Launcher::count_from_zero(cursor.launch, from_zero_);
        for_all(&AnyStaged::check, cursor);
    }
    void before(Cursor& cursor) { for_all(&AnyStaged::before, cursor); }
    void set(Cursor& cursor) { for_all(&AnyStaged::set, cursor); }
    void after(Cursor& cursor) { for_all(&AnyStaged::after, cursor); }

private:
    void for_all(void (AnyStaged::*step)(Cursor&), Cursor& cursor) {
        for (std::size_t index = 0; index < count_; ++index)
            (items_[index]->*step)(cursor);
    }

    std::size_t count_;
    bool from_zero_;
    std::array<AnyStaged*, 128> few_; ///< As many pointers as the least size of a kernel's parameters holds.
    std::vector<AnyStaged*> many_;
    AnyStaged** items_;
    std::vector<std::unique_ptr<AnyStaged>> made_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/staged_list.ipp>
#endif
