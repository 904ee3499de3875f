/// \file
/// An argument list that is built at run time.
#pragma once

#include <cleat/program/detail/launch/staged_list.hpp>

namespace cleat::inline CLEAT_ABI {

/// All the arguments of a launch, for when their number or types are known only at run time:
/// `kernel(queue, n, arguments)`. They are checked as usual. Such a launch allocates.
class Arguments {
public:
    /// Appends a copy of an argument, or with `std::ref`, a reference to it.
    template <class T>
    Arguments& add(T argument) {
        if constexpr (detail::check_argument_types<T>())
            held_.push_back(
                {detail::share<T>(std::move(argument)), [](const void* value) -> std::unique_ptr<detail::AnyStaged> {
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
