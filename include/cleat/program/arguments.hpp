/// \file
/// An argument list that is built at run time.
#pragma once

#include <cleat/program/launcher.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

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

} // namespace detail

/// All the arguments of a launch, for when their number or types are known only at run time:
/// `kernel(queue, n, arguments)`. They are checked as usual. Such a launch allocates.
class Arguments {
public:
    /// Appends a copy of an argument, or with `std::ref`, a reference to it.
    template <class T>
    Arguments& add(T argument) {
        if constexpr (detail::check_argument_types<T>())
            held_.push_back(
                {std::make_shared<T>(std::move(argument)), [](const void* value) -> std::unique_ptr<detail::AnyStaged> {
                     return std::make_unique<detail::ErasedStaged<detail::Referent<T>>>(*static_cast<const T*>(value));
                 }});
        return *this;
    }

    /// The number of arguments.
    [[nodiscard]] std::size_t size() const noexcept { return held_.size(); }

private:
    friend class Kernel;
    std::vector<detail::HeldArgument> held_;
};

} // namespace cleat::inline CLEAT_ABI
