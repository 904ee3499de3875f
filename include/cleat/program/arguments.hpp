/// \file
/// An argument list that is built at run time.
#pragma once

#include <cleat/program/detail/launch/argument_list.hpp>

namespace cleat::inline CLEAT_ABI {

/// All the arguments of a launch, to keep and to change between launches: `kernel(queue, n, arguments)`.
///
/// It is a value, and holds a copy of each argument, or with `std::ref`, a reference. The launch checks them as usual,
/// and throws for one that is left out, unknown, or set both by name and by index.
class Arguments {
public:
    /// Sets the argument for the parameter of this name, in place of any earlier one.
    template <class T>
    Arguments& set(std::string_view name, T argument) {
        list_.set(name, detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// The same by its index, from 0.
    template <IntegerValue Index, class T>
    Arguments& set(Index index, T argument) {
        list_.set(Size{index}, detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// Sets the argument after the highest index so far.
    template <class T>
    Arguments& add(T argument) {
        list_.add(detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// The number of arguments.
    [[nodiscard]] std::size_t size() const noexcept { return list_.entries.size(); }

private:
    friend class Kernel;
    detail::ArgumentList list_;
};

} // namespace cleat::inline CLEAT_ABI
