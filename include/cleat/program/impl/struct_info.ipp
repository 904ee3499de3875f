#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/fail.hpp>
#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/struct_info.hpp>
#include <cleat/program/detail/source/tokens.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the OpenCL C name of a C++ type, such as "Pair_int" for `geometry::Pair<int>`.
CLEAT_SETUP inline std::string struct_name(std::string_view spelling) {
    std::string words;
    std::vector<std::size_t> starts(1); // where the current name starts in `words`, at each depth of angle brackets
    for (const char letter : spelling) {
        if (letter == '<')
            starts.push_back(words.size());
        else if (letter == ',')
            starts.back() = words.size();
        else if (letter == '>' && starts.size() > 1)
            starts.pop_back();
        else if (letter == ':')
            words.resize(starts.back());
        words += Token::is_name_letter(letter) ? letter : ' ';
    }
    return join(split(words, ' '), "_");
}

CLEAT_INLINE std::string requirement(const StructInfo& info, std::string_view subject, Pieces rule, Pieces condition) {
    std::string label =
        text({"cleat_layout_", info.name, subject.empty() ? "" : "_", subject, text(rule), "_as_on_the_host"});
    for (char& letter : label)
        letter = letter == '.' || letter == '[' || letter == ']' ? '_' : letter;
    return text({"typedef char ", label, "[", text(condition), " ? 1 : -1];\n"});
}

CLEAT_INLINE std::string size_check(const StructInfo& info, std::string_view spelling) {
    return requirement(info, "", {"_must_have_", info.size, "_bytes"}, {"sizeof(", spelling, ") == ", info.size});
}

CLEAT_INLINE std::string place_check(const StructInfo& info, const Leaf& leaf, std::string_view spelling) {
    // Compilers warn of && between constants.
    return requirement(info, leaf.path, {"_must_have_", leaf.size, "_bytes_at_offset_", leaf.offset},
                       {"(sizeof(((", spelling, "*)0)->", leaf.path, ") == ", leaf.size, ") + (__builtin_offsetof(",
                        spelling, ", ", leaf.path, ") == ", leaf.offset, ") == 2"});
}

/// Appends the structs that are not listed yet, even if their names clash.
CLEAT_SETUP inline void merge_structs(StructList& list, const StructList& more) {
    for (std::size_t index = 0; index < more.names.size(); ++index) {
        if (contains(list.declarations, more.declarations[index]))
            continue;
        list.names.push_back(more.names[index]);
        list.declarations.push_back(more.declarations[index]);
        list.sizes.push_back(more.sizes[index]);
    }
}

CLEAT_INLINE const StructInfo* describe_struct(std::string_view name, std::size_t size, std::size_t alignment,
                                               std::initializer_list<Field> fields) {
    StructInfo info{struct_name(name), size, alignment};
    const auto natural = [](const Field& field) { return field.nested ? field.nested->alignment : field.element.size; };
    const auto actual = [&](const Field& field) {
        return std::size_t{1} << std::countr_zero(natural(field) | alignment | field.offset);
    };
    bool packed = false;
    for (const Field& field : fields)
        packed = packed || actual(field) < natural(field);
    std::string body;
    for (const Field& field : fields) {
        append(body, {"    ", field.nested ? field.nested->name : type_name(field.element), " ", field.name,
                      field.extents, packed ? text({" __attribute__((aligned(", actual(field), ")))"}) : "", ";\n"});
        if (!field.nested) {
            info.leaves.push_back({text({field.name}), field.offset, field.size, field.element, field.extents});
            continue;
        }
        merge_structs(info.needed, field.nested->needed);
        info.inner.push_back({text({field.name}), field.offset, field.size, field.element, field.extents});
        for (const Leaf& leaf : field.nested->leaves)
            info.leaves.push_back({text({field.name, field.first, ".", leaf.path}), field.offset + leaf.offset,
                                   leaf.size, leaf.type, leaf.extents});
    }
    info.declaration = text({"typedef struct __attribute__((", packed ? "packed, " : "", "aligned(", alignment, "))) ",
                             info.name, " {\n", body, "} ", info.name, ";\n", size_check(info, info.name)});
    for (const Leaf& leaf : info.leaves)
        info.declaration += place_check(info, leaf, info.name);
    merge_structs(info.needed, {{info.name}, {info.declaration}, {size}});
    keep_module_loaded();
    return new StructInfo{std::move(info)};
}

CLEAT_INLINE void StructList::add(const StructList& more) {
    for (std::size_t index = 0; index < more.names.size(); ++index)
        if (std::count(more.names.begin(), more.names.end(), more.names[index]) > 1 ||
            (contains(names, more.names[index]) && !contains(declarations, more.declarations[index])))
            fail(CL_INVALID_VALUE, {"one source cannot declare two different structs named ", more.names[index]});
    merge_structs(*this, more);
}

} // namespace cleat::inline CLEAT_ABI::detail
