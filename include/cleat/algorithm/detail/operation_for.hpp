/// \file
/// The parameter that takes an operation.
#pragma once

#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// An operation on one element type, with that type erased.
struct AnyOperation {
    constexpr AnyOperation(SnippetView given) : snippet{given} {}
    constexpr AnyOperation(const Operation& operation, bool real)
        : snippet{real ? operation.text_.on_reals : operation.text_.on_integers}, builtin{operation.builtin_} {}

    SnippetView snippet;
    bool builtin = false;
};

// This function is not constexpr, so calling it from a consteval function is an error that shows its name.
inline void cleat_has_no_such_operation_for_a_struct_or_a_complex_number_so_write_one_in_OpenCL_C() {}

template <class T>
concept HasBuiltinOperations = (type_of<T>.lanes != 0);

/// A parameter that takes an `Operation`, text or a `Snippet`, for elements of type `T`.
template <class T>
struct OperationFor : AnyOperation {
    template <std::convertible_to<std::string_view> Text>
    constexpr OperationFor(const Text& code) : AnyOperation{SnippetView{code}} {}
    OperationFor(const Snippet& given) : AnyOperation{SnippetView{given}} {}

    template <std::convertible_to<Operation> Given>
    requires(HasBuiltinOperations<T> &&
             !std::convertible_to<Given, std::string_view>) constexpr OperationFor(const Given& operation)
        : AnyOperation{operation, element_of<T>.is_real()} {}

    /// `plus`, `min` and `max` have the same C++ type, so an unsuitable one can only be refused by its value.
    consteval OperationFor(const Operation& operation) requires(!HasBuiltinOperations<T>)
        : AnyOperation{operation, true} {
        if (builtin && (DeclaredStruct<T> || snippet.code != AnyOperation{plus, true}.snippet.code))
            cleat_has_no_such_operation_for_a_struct_or_a_complex_number_so_write_one_in_OpenCL_C();
    }
};

template <class R>
using OperationOn = OperationFor<typename R::value_type>;

/// Returns the default operation, `plus`. It does not compile for a struct.
template <class T>
constexpr OperationFor<T> plus_for() {
    static_assert(!DeclaredStruct<T>, "cleat: structs have no sum: give an operation in OpenCL C over a and b");
    if constexpr (DeclaredStruct<T>)
        return "";
    else
        return plus;
}

} // namespace cleat::inline CLEAT_ABI::detail
