/// \file
/// `preview`: a device's data as text, for a quick look.
#pragma once

#include <cleat/workspace/array.hpp>

namespace cleat::inline CLEAT_ABI {

/// How `preview` writes its text. The defaults are those of NumPy.
struct PreviewOptions {
    std::size_t threshold = 1000; ///< The middle is left out if there are more numbers, or structs, than this.
    std::size_t edge_items = 3;   ///< How many elements are then shown at each end.
    std::size_t precision = 8;    ///< The most digits after the point of a floating-point number.
    std::size_t line_width = 75;  ///< The most characters in a line, unless one element needs more.
};

namespace detail {

/// The type of the elements in a preview. `TypeInfo` alone does not tell a `bool` or a complex number.
struct PreviewType {
    TypeInfo info;
    bool is_bool = false, is_complex = false;
};

/// Returns how many of `count` elements are left out of the middle.
std::size_t hidden_elements(const PreviewType& type, std::size_t count, const PreviewOptions& options);

/// Returns the text for the elements in `bytes`. If `is_cut`, they are the two ends of a longer range.
std::string preview_text(const PreviewType& type, std::string_view bytes, bool is_cut, const PreviewOptions& options);

} // namespace detail

/// Returns the elements of a `Buffer`, a `Slice` or an `Array` as text, in the form that NumPy prints.
///
/// \snippet workspace.cpp preview
///
/// The elements may be numbers, `bool`, complex numbers, vectors, `std::array`s of numbers or `CLEAT_STRUCT`s. Each
/// vector is a row. The text does not depend on any locale, and has no line end after its last line.
///
/// Blocks until the elements that are shown have been read, and reads no other elements. An `Array` is read as its
/// `view` reads it. Throws an `Error` where `read` or `view` would.
template <class Data>
requires DeviceRange<Data> || std::same_as<Data, Array<typename Data::value_type>>
[[nodiscard]] std::string preview(const Queue& queue, const Data& data, const PreviewOptions& options = {}) {
    using T = typename Data::value_type;
    static_assert(!detail::is_struct(type_of<T>) || DeclaredStruct<T>,
                  "cleat: to preview a struct, declare its fields with CLEAT_STRUCT");
    constexpr bool has_imaginary_part = requires(T value) { value.imag(); };
    const detail::PreviewType type{type_of<T>, std::is_same_v<T, bool>,
                                   has_imaginary_part && detail::is_floating(type_of<T>.made_of)};
    std::string bytes;
    const auto read = [&](std::size_t first, std::size_t count) {
        const auto keep = [&](const auto& part) {
            bytes += std::string_view{reinterpret_cast<const char*>(part.data()), count * sizeof(T)};
        };
        if constexpr (DeviceRange<Data>)
            keep(data.slice(first, count).template as<char>().read(queue));
        else
            keep(data.view(first, count));
    };
    const std::size_t hidden = detail::hidden_elements(type, data.size(), options);
    read(0, hidden == 0 ? data.size() : options.edge_items);
    if (hidden != 0)
        read(options.edge_items + hidden, options.edge_items);
    return detail::preview_text(type, bytes, hidden != 0, options);
}

/// \cond
CLEAT_MISUSE_FALLBACK("preview takes a queue and a Buffer, a Slice or an Array: write preview(queue, buffer)")
std::string preview(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/preview.ipp>
#endif
