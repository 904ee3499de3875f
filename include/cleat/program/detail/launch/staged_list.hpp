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

struct HeldArgument {
    std::shared_ptr<const void> value;
    std::unique_ptr<AnyStaged> (*stage)(const void* value);
};

/// A whole list during one launch.
class StagedList {
public:
    explicit StagedList(const std::vector<HeldArgument>& held) {
        for (const HeldArgument& argument : held)
            items_.push_back(argument.stage(argument.value.get()));
    }

    void check(Cursor& cursor) { for_all(&AnyStaged::check, cursor); }
    void before(Cursor& cursor) { for_all(&AnyStaged::before, cursor); }
    void set(Cursor& cursor) { for_all(&AnyStaged::set, cursor); }
    void after(Cursor& cursor) { for_all(&AnyStaged::after, cursor); }

private:
    void for_all(void (AnyStaged::*step)(Cursor&), Cursor& cursor) {
        for (const auto& item : items_)
            (*item.*step)(cursor);
    }

    std::vector<std::unique_ptr<AnyStaged>> items_;
};

} // namespace cleat::inline CLEAT_ABI::detail
