/// \file
/// An argument list that is built at run time.
#pragma once

#include <cleat/program/detail/launch/argument_list.hpp>

namespace cleat::inline CLEAT_ABI {

/// All the arguments of a launch, as a list that can be kept and changed between launches. To launch, write
/// `kernel(queue, n, arguments)`.
///
/// The list is a value. It holds a copy of each argument, or a reference if the argument is given with `std::ref`. A
/// launch checks the arguments as usual. It also throws for an argument that is missing, unknown, or set both by name
/// and by index.
///
/// \snippet program.cpp Arguments
class Arguments {
public:
    /// Sets the argument for the parameter of this name, replacing any earlier argument of that name.
    template <class T>
    Arguments& set(std::string_view name, T argument) {
        list_.set(name, detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// Sets the argument for the parameter at this index, replacing any earlier argument there. The first index is 0.
    template <IntegerValue Index, class T>
    Arguments& set(Index index, T argument) {
        list_.set(Size{index}, detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// Sets the argument at the index that follows the highest index set so far.
    template <class T>
    Arguments& add(T argument) {
        list_.add(detail::hold_argument(std::move(argument)));
        return *this;
    }

    /// Returns the number of arguments that are set.
    [[nodiscard]] std::size_t size() const noexcept { return list_.entries.size(); }

private:
    friend class Kernel;
    detail::ArgumentList list_;
};

} // namespace cleat::inline CLEAT_ABI
