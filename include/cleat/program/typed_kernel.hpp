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

/// A kernel whose parameters are checked against `Args` when it is made, and whose launches the compiler checks. A
/// `Buffer<T>` parameter also takes a `Slice`, an `Array` or an `inout(...)` of such elements, or `nullptr`.
///
/// \snippet program.cpp TypedKernel
template <class... Args>
class TypedKernel {
    static_assert((IsKernelArgument<Args> && ...), "cleat: the parameters of a TypedKernel must be kernel arguments");

public:
    /// Makes an empty `TypedKernel`, which converts to false.
    TypedKernel() = default;

    /// Finds the kernel of this name in a program. Throws an `Error` if there is no such kernel, or if its parameters
    /// do not match `Args`.
    TypedKernel(const Program& program, std::string_view name) : TypedKernel{Kernel{program, name}} {}

    /// Wraps a kernel. Throws an `Error` if its parameters do not match `Args`.
    explicit TypedKernel(Kernel untyped) : kernel_{std::move(untyped)} {
        detail::check_declared(detail::Internals::state(kernel_), {KernelArgument<Args>::type...});
    }

    /// Enqueues the kernel over a range. Returns nothing, or with `queue.async(...)` the launch's `Event`. Throws and
    /// converts scalars as a launch of a `Kernel` does.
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

    /// Returns the kernel together with a range and copies of the arguments. `bound(queue)` launches the result.
    template <class... Given>
    [[nodiscard]] BoundKernel<TypedKernel, Given...> bind(const Range& range, Given... arguments) const {
        static_cast<void>(accepts<Given...>() && kernel());
        return {*this, range, std::move(arguments)...};
    }

    /// Returns the kernel together with `std::ref(range)` and copies of the arguments. Each launch reads the range
    /// again, so the range must outlive the result.
    template <std::convertible_to<Range> R, class... Given>
    [[nodiscard]] BoundKernel<TypedKernel, Given...> bind(std::reference_wrapper<R> range, Given... arguments) const {
        static_cast<void>(accepts<Given...>() && kernel());
        return {*this, range, std::move(arguments)...};
    }

    /// Checks, converts and sets the arguments, as `Kernel::set_arguments` does.
    template <class... Given>
    void set_arguments(const Given&... arguments) const {
        if constexpr (accepts<Given...>())
            kernel().set_arguments(detail::adapt<Args>(arguments)...);
    }

    /// Returns the untyped kernel, which has the queries. Throws an `Error` if this object is empty.
    [[nodiscard]] const Kernel& kernel() const {
        if (!kernel_) [[unlikely]]
            detail::fail_empty("TypedKernel");
        return kernel_;
    }

    /// Returns the raw handle without adding a reference. Throws an `Error` if this object is empty.
    [[nodiscard]] cl_kernel native() const { return kernel().native(); }
    /// False if this object is empty: default-constructed, moved from or reset.
    explicit operator bool() const noexcept { return static_cast<bool>(kernel_); }
    /// Makes this object empty.
    void reset() noexcept { kernel_.reset(); }
    /// Whether two objects refer to the same kernel of the driver.
    friend bool operator==(const TypedKernel&, const TypedKernel&) = default;

    /// Prints the kernel's declaration.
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
