/// \file
/// Kernels whose parameter types the C++ compiler knows.
#pragma once

#include <cleat/program/detail/launch/declared_types.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {

/// \cond
template <class T>
struct KernelArgument<detail::Converted<T>> {
    static constexpr ArgumentType type = KernelArgument<T>::type;

    static void set(const ArgumentSlot& slot, const detail::Converted<T>& value) {
        const Scalar known = slot.parameter().type.scalar;
        detail::set_number(slot, value.number, known != Scalar::none ? known : type.type.scalar);
    }
};
/// \endcond

/// A kernel whose signature is checked against `Args` when it is made, and whose calls the compiler checks.
/// A `Buffer<T>` parameter takes whatever holds such elements: a slice, an `Array`, `inout(...)`, `nullptr`.
template <class... Args>
class TypedKernel {
    static_assert((IsKernelArgument<Args> && ...), "cleat: the parameters of a TypedKernel must be kernel arguments");

public:
    TypedKernel() = default;

    /// Throws unless the program has this kernel, with these parameters.
    TypedKernel(const Program& program, std::string_view name) : TypedKernel{Kernel{program, name}} {}

    /// Throws unless the kernel has these parameters.
    explicit TypedKernel(Kernel untyped) : kernel_{std::move(untyped)} {
        detail::check_declared(detail::Internals::state(kernel_), {KernelArgument<Args>::type...});
    }

    /// Launches it, as `Kernel` does. Scalars convert by the same rules.
    template <QueueOrAsync On, class... Given>
    auto operator()(const On& on, const Range& range, const Given&... arguments) const {
        if constexpr (accepts<Given...>())
            return kernel()(on, range, detail::adapt<Args>(arguments)...);
    }

    /// \cond
    CLEAT_MISUSE_HINT(
        "a launch takes a queue, a Range of integers and the arguments: write kernel(queue, n, arguments...)",
        class = void)
    void operator()(...) const = delete;
    /// \endcond

    /// The kernel with a range and copies of its arguments, to launch as `bound(queue)`.
    template <class... Given>
    [[nodiscard]] BoundKernel<TypedKernel, Given...> bind(const Range& range, Given... arguments) const {
        static_cast<void>(accepts<Given...>() && kernel());
        return {*this, range, std::move(arguments)...};
    }

    /// The same with `std::ref(range)`, which each launch reads anew.
    template <std::convertible_to<Range> R, class... Given>
    [[nodiscard]] BoundKernel<TypedKernel, Given...> bind(std::reference_wrapper<R> range, Given... arguments) const {
        static_cast<void>(accepts<Given...>() && kernel());
        return {*this, range, std::move(arguments)...};
    }

    /// The kernel itself, for its queries.
    [[nodiscard]] const Kernel& kernel() const {
        if (!kernel_) [[unlikely]]
            detail::fail_empty("TypedKernel");
        return kernel_;
    }

    /// The raw handle, with no reference added.
    [[nodiscard]] cl_kernel native() const { return kernel().native(); }
    /// False when default-constructed, moved from or reset.
    explicit operator bool() const noexcept { return static_cast<bool>(kernel_); }
    /// Lets go of the kernel.
    void reset() noexcept { kernel_.reset(); }
    /// Compares identity.
    friend bool operator==(const TypedKernel&, const TypedKernel&) = default;

    /// Prints its declaration.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const TypedKernel& typed) {
        return out << typed.kernel_;
    }

private:
    template <class... Given>
    static constexpr bool accepts() {
        static_assert(sizeof...(Given) == sizeof...(Args), "cleat: wrong number of arguments for this TypedKernel");
        if constexpr (sizeof...(Given) == sizeof...(Args)) {
            constexpr bool all_suit = (detail::suits<Given, Args>() && ...);
            static_assert(all_suit, "cleat: an argument's type does not suit this TypedKernel's parameter");
            return all_suit;
        } else {
            return false;
        }
    }

    Kernel kernel_;
};

} // namespace cleat::inline CLEAT_ABI
