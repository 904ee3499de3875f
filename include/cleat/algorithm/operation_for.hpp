/// \file
/// The parameter that takes an operation.
#pragma once

#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// An operation on one element type, with that type erased.
struct AnyOperation {
    SnippetView snippet;
    bool builtin = false;

    constexpr AnyOperation(SnippetView given, bool is_builtin = false) : snippet{given}, builtin{is_builtin} {}
    template <class T>
    constexpr AnyOperation(const OperationFor<T>& given) : AnyOperation{given.erased_} {}

    [[nodiscard]] constexpr bool is_plus() const { return builtin && snippet.code == "a + b"; }
};

// This function is not constexpr, so calling it from a consteval function is an error that shows its name.
inline void cleat_has_no_such_operation_for_a_struct_or_a_complex_number_so_write_one_in_OpenCL_C() {}

} // namespace detail

/// A parameter that takes an `Operation`, text or a `Snippet`, which combines two elements of type `T`. It does not own
/// its argument. Pass the argument itself: a caller need not name this type.
template <class T>
class OperationFor {
public:
    /// Takes OpenCL C over `a` and `b`.
    template <std::convertible_to<std::string_view> Text>
    constexpr OperationFor(const Text& code) : erased_{SnippetView{code}} {}
    /// Takes a snippet over `a` and `b`.
    OperationFor(const Snippet& given) : erased_{SnippetView{given}} {}

    /// Takes an operation on scalars or vectors.
    template <std::convertible_to<Operation> Given>
    requires(type_of<T>.lanes != 0 &&
             !std::convertible_to<Given, std::string_view>) constexpr OperationFor(const Given& operation)
        : erased_{erase(operation, detail::element_of<T>.is_real())} {}

    /// Takes a constant operation on structs or complex numbers. `min` and `max` do not compile for either, and `plus`
    /// does not compile for a struct.
    consteval OperationFor(const Operation& operation) requires(type_of<T>.lanes == 0)
        : erased_{erase(operation, true)} {
        // An `Operation` may hold any of the three, so an unsuitable one can only be refused by its value.
        if (operation.builtin_ && (DeclaredStruct<T> || operation.on_reals_ != plus.on_reals_))
            detail::cleat_has_no_such_operation_for_a_struct_or_a_complex_number_so_write_one_in_OpenCL_C();
    }

    /// Returns the default operation, `plus`. It does not compile for a struct.
    static constexpr OperationFor sum() {
        static_assert(!DeclaredStruct<T>, "cleat: structs have no sum: give an operation in OpenCL C over a and b");
        if constexpr (DeclaredStruct<T>)
            return "";
        else
            return plus;
    }

private:
    friend detail::AnyOperation;

    static constexpr detail::AnyOperation erase(const Operation& operation, bool real) {
        return {real ? operation.on_reals_ : operation.on_integers_, operation.builtin_};
    }

    detail::AnyOperation erased_;
};

/// A parameter that takes an operation on the elements of the range `R`.
template <class R>
using OperationOn = OperationFor<typename R::value_type>;

} // namespace cleat::inline CLEAT_ABI
