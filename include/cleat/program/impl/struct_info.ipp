#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/detail/resident.hpp>
#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/struct_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Text that compiles only where the device's type `spelling` is laid out as `info`. Each error names what differs.
CLEAT_SETUP inline std::string layout_checks(const StructInfo& info, std::string_view spelling) {
    std::string out;
    const auto require = [&](std::string_view subject, Pieces rule, Pieces condition) {
        std::string label =
            text({"cleat_layout_", info.name, subject.empty() ? "" : "_", subject, text(rule), "_as_on_the_host"});
        for (char& letter : label)
            letter = letter == '.' || letter == '[' || letter == ']' ? '_' : letter;
        append(out, {"typedef char ", label, "[", text(condition), " ? 1 : -1];\n"});
    };
    require("", {"_must_have_", info.size, "_bytes"}, {"sizeof(", spelling, ") == ", info.size});
    for (const Leaf& leaf : info.leaves) {
        const std::string value = text({"((", spelling, "*)0)->", leaf.path});
        require(leaf.path, {"_must_have_", leaf.size, "_bytes_at_offset_", leaf.offset},
                {"sizeof(", value, ") == ", leaf.size, " && __builtin_offsetof(", spelling, ", ", leaf.path,
                 ") == ", leaf.offset});
        if (leaf.is_array || leaf.type.lanes != 1 || leaf.size < 4)
            continue;
        const char* const real = leaf.size == 4 ? "float" : "double";
        out += leaf.size == 4 ? "" : "#ifdef cl_khr_fp64\n";
        require(leaf.path, {"_must_be_", type_name(leaf.type)},
                {is_floating(leaf.type.scalar) ? "" : "!", "__builtin_types_compatible_p(__typeof__(", value, "), ",
                 real, ")"});
        out += leaf.size == 4 ? "" : "#endif\n";
    }
    return out;
}

CLEAT_INLINE const StructInfo* describe_struct(std::string_view name, std::size_t size, std::size_t alignment,
                                               std::initializer_list<Field> fields) {
    StructInfo info{trim(name.substr(name.rfind(':') + 1)), size};
    std::string body;
    for (const Field& field : fields) {
        append(body, {"    ", field.nested ? text({field.nested->name}) : type_name(field.element), " ", field.name,
                      field.extents, ";\n"});
        if (!field.nested) {
            info.leaves.push_back({text({field.name}), field.offset, field.size, field.element, !field.first.empty()});
            continue;
        }
        info.nested.push_back(field.nested);
        for (const Leaf& leaf : field.nested->leaves)
            info.leaves.push_back({text({field.name, field.first, ".", leaf.path}), field.offset + leaf.offset,
                                   leaf.size, leaf.type, leaf.is_array});
    }
    info.declaration = text({"typedef struct __attribute__((aligned(", alignment, "))) ", info.name, " {\n", body, "} ",
                             info.name, ";\n", layout_checks(info, info.name)});
    info.checks = layout_checks(info, "cleat_subject");
    stay_loaded();
    return new StructInfo{std::move(info)};
}

CLEAT_INLINE void add_struct(std::vector<const StructInfo*>& list, const StructInfo* info) {
    for (const StructInfo* inner : info->nested)
        add_struct(list, inner);
    for (const StructInfo* listed : list) {
        if (listed->declaration == info->declaration)
            return;
        if (listed->name == info->name)
            fail(CL_INVALID_VALUE, {"one source cannot declare two different structs named ", info->name});
    }
    list.push_back(info);
}

} // namespace cleat::inline CLEAT_ABI::detail
