#pragma once

#include <cleat/program/detail/source/words.hpp>
#include <cleat/workspace/detail/number_column.hpp>
#include <cleat/workspace/preview.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the `size` bytes at `offset` of each element, one after another. An element has `stride` bytes.
CLEAT_SETUP inline std::string part_of_each(std::string_view bytes, std::size_t stride, std::size_t offset,
                                            std::size_t size) {
    std::string parts;
    for (std::size_t at = offset; at < bytes.size(); at += stride)
        parts += bytes.substr(at, size);
    return parts;
}

/// Joins each run of `count` items as "[a, b]".
CLEAT_SETUP inline Column as_lists(const Column& items, std::size_t count) {
    Column lists(items.size() / count);
    for (std::size_t index = 0; index < items.size(); ++index)
        append(lists[index / count],
               {index % count == 0 ? "[" : ", ", items[index], (index + 1) % count == 0 ? "]" : ""});
    return lists;
}

/// Joins items as nested lists of an array's `extents`, such as "[3][4]".
CLEAT_SETUP inline Column as_arrays(Column items, std::string_view extents) {
    for (; !extents.empty(); extents = extents.substr(0, extents.rfind('['))) {
        std::string_view last = extents.substr(extents.rfind('[') + 1);
        items = as_lists(items, take_number(last));
    }
    return items;
}

/// Returns the text of each value in `bytes`: a number, a list for a vector, or a tuple of the fields for a struct.
CLEAT_SETUP inline Column value_column(std::string_view bytes, const TypeInfo& type, std::size_t precision) {
    if (type.lanes == 1)
        return number_column(bytes, type.scalar, precision);
    if (!type.declared) {
        const std::string lanes = part_of_each(bytes, type.size, 0, type.lanes * row_of(type.scalar).size);
        return as_lists(number_column(lanes, type.scalar, precision), type.lanes);
    }
    const StructInfo& info = type.declared();
    Column tuples(bytes.size() / info.size);
    std::size_t fields = 0;
    auto inner = info.inner.begin();
    for (const Leaf& leaf : info.leaves) {
        const bool is_nested = leaf.path.find('.') != leaf.path.npos;
        if (is_nested && (inner == info.inner.end() || leaf.offset < inner->offset))
            continue; // it belongs to the inner struct that was written last
        const Leaf& field = is_nested ? *inner++ : leaf;
        const std::string values = part_of_each(bytes, info.size, field.offset, field.size);
        const Column column = as_arrays(value_column(values, field.type, precision), field.extents);
        for (std::size_t index = 0; index < tuples.size(); ++index)
            append(tuples[index], {fields == 0 ? "(" : ", ", column[index]});
        ++fields;
    }
    for (std::string& tuple : tuples)
        tuple += fields == 1 ? ",)" : ")";
    return tuples;
}

CLEAT_SETUP inline Column complex_column(std::string_view bytes, Scalar scalar, std::size_t precision) {
    const std::size_t size = row_of(scalar).size;
    Column column = real_column(part_of_each(bytes, 2 * size, 0, size), scalar, precision);
    Column imaginary = real_column(part_of_each(bytes, 2 * size, size, size), scalar, precision, "+");
    for (std::size_t index = 0; index < column.size(); ++index)
        column[index] += imaginary[index].insert(imaginary[index].find_last_not_of(' ') + 1, 1, 'j');
    return column;
}

inline Scalar scalar_in(const TypeInfo& type) { return type.scalar != Scalar::none ? type.scalar : type.made_of; }

/// Returns the count of numbers in an element that is printed as a row, and 0 for any other element.
CLEAT_SETUP inline std::size_t row_length(const PreviewType& type) {
    const TypeInfo& info = type.info;
    if (info.lanes == 1 || info.declared || type.is_complex)
        return 0;
    return info.lanes != 0 ? info.lanes : info.size / row_of(info.made_of).size;
}

/// Returns how many of `count` items lie between the two ends that are shown.
constexpr std::size_t between_edges(std::size_t count, std::size_t edge) {
    return edge <= count / 2 ? count - 2 * edge : 0;
}

/// Writes `count` items in brackets, with "..." in their middle if `is_cut`. `depth` counts the brackets that are open
/// around an item.
CLEAT_SETUP inline std::string wrapped_list(const std::string* items, std::size_t count, bool is_cut, std::size_t depth,
                                            std::size_t line_width) {
    std::string out = "[";
    std::size_t column = depth;
    for (std::size_t index = 0; index < count + is_cut; ++index) {
        const bool is_past_cut = is_cut && index > count / 2;
        const std::string_view item =
            is_cut && index == count / 2 ? std::string_view{"..."} : items[index - is_past_cut];
        if (index != 0 && column + 1 + item.size() + depth > line_width) {
            out.resize(out.find_last_not_of(' ') + 1);
            append(out, {"\n", std::string(depth, ' ')});
            column = depth;
        } else if (index != 0) {
            out += ' ';
            ++column;
        }
        out += item;
        column += item.size();
    }
    return out += ']';
}

/// Writes each element as a row of `length` numbers. Where the whole is over the threshold, long rows are cut too.
CLEAT_SETUP inline std::string rows_text(const TypeInfo& type, std::size_t length, std::string_view bytes, bool is_cut,
                                         const PreviewOptions& options) {
    const std::size_t rows = bytes.size() / type.size, size = row_of(scalar_in(type)).size;
    const std::size_t hidden =
        is_cut || rows * length > options.threshold ? between_edges(length, options.edge_items) : 0;
    const std::size_t shown = length - hidden;
    std::string numbers;
    for (std::size_t at = 0; at < bytes.size(); at += type.size)
        append(numbers, {bytes.substr(at, shown / 2 * size),
                         bytes.substr(at + (shown / 2 + hidden) * size, (shown - shown / 2) * size)});
    const Column items = number_column(numbers, scalar_in(type), options.precision);
    std::string out = "[";
    for (std::size_t row = 0; row < rows; ++row)
        append(out, {row == 0 ? "" : "\n ", is_cut && row == rows / 2 ? "...\n " : "",
                     wrapped_list(items.data() + row * shown, shown, hidden != 0, 2, options.line_width)});
    return out += ']';
}

CLEAT_INLINE std::size_t hidden_elements(const PreviewType& type, std::size_t count, const PreviewOptions& options) {
    const std::size_t items = count * (std::max)(row_length(type), std::size_t{1});
    return items > options.threshold ? between_edges(count, options.edge_items) : 0;
}

CLEAT_INLINE std::string preview_text(const PreviewType& type, std::string_view bytes, bool is_cut,
                                      const PreviewOptions& options) {
    if (const std::size_t length = row_length(type); length != 0 && !bytes.empty())
        return rows_text(type.info, length, bytes, is_cut, options);
    Column items;
    if (type.is_bool) {
        for (const char byte : bytes)
            items.push_back(text({byte != 0 ? " True" : "False"}));
    } else if (type.is_complex) {
        items = complex_column(bytes, type.info.made_of, options.precision);
    } else if (type.info.declared) {
        items = value_column(bytes, type.info, options.precision);
    } else {
        items = number_column(bytes, scalar_in(type.info), options.precision);
    }
    return wrapped_list(items.data(), items.size(), is_cut, 1, options.line_width);
}

} // namespace cleat::inline CLEAT_ABI::detail
