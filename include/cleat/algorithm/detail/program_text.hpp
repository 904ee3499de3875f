/// \file
/// Writes an algorithm's OpenCL C from its recipe and its plan.
#pragma once

#include <cleat/algorithm/detail/argument_text.hpp>
#include <cleat/algorithm/detail/function_text.hpp>
#include <cleat/algorithm/detail/kernels/common.hpp>
#include <cleat/algorithm/detail/kernels/report.hpp>
#include <cleat/algorithm/detail/port_text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Writes the source of one program. The kernels come first, so that the user's macros cannot affect them. The kernels'
/// own macros are undefined before the user's text begins.
class ProgramText {
public:
    /// If `reports` is not set, the kernels do not report bad indices.
    ProgramText(const Recipe& recipe, const Plan& plan, bool reports)
        : recipe_{recipe}, plan_{plan}, reports_{reports} {}

    /// Throws if a snippet binds a name that is not allowed, and throws a `BuildError` for statements outside braces.
    [[nodiscard]] CLEAT_SETUP Source source() && {
        Source whole;
        const std::string types = declare_types(SourceAccess::data(whole));
        write_constants();
        write_element_types();
        append(kernels_, {ArgumentText{recipe_, plan_, reports_}.source(), common_source,
                          reports_ ? report_source : no_report_source});
        for (const char* library : recipe_.libraries)
            kernels_ += library;
        std::vector<FunctionText> functions;
        std::string support;
        for (std::size_t number = 0; number < recipe_.functions.size(); ++number) {
            kernels_ += functions.emplace_back(recipe_, number).declaration();
            support += recipe_.functions[number].builtin ? "" : functions.back().support();
        }
        write_ports();
        kernels_ += recipe_.order_source;
        for (const char* part : plan_.sources)
            kernels_ += part;
        whole.add(Source::text(text({preamble_source, types, kernels_, undefinitions_of(kernel_macros()), support}),
                               "cleat"));
        for (std::size_t number = 0; number < functions.size(); ++number) {
            // An operation or a comparison shares the scope of the function whose values it combines.
            if (recipe_.functions[number].purpose < Purpose::operation && !defined_.empty())
                whole.add(Source::text(undefinitions_of(defined_), "<definitions>"));
            for (const Include& include : SnippetAccess::includes(recipe_.functions[number].snippet))
                add_include(whole, include);
            if (!recipe_.functions[number].builtin)
                whole.add(Source::text(functions[number].definition(), "cleat"));
        }
        return whole;
    }

private:
    CLEAT_SETUP void define(Piece name, Piece value) { append(kernels_, {"#define ", name, " ", value, "\n"}); }

    [[nodiscard]] CLEAT_SETUP std::string declare_types(SourceData& whole) const {
        std::string types;
        for (const ElementType& element : elements_of(recipe_)) {
            if (const std::string declarations = declarations_for(element); types.find(declarations) == types.npos)
                types += declarations;
            if (!element.declared)
                continue;
            whole.structs.add(element.declared().needed);
            for (const Leaf& leaf : element.declared().leaves)
                whole.uses(leaf.type.scalar);
        }
        return types;
    }

    CLEAT_SETUP void write_constants() {
        const Tiling& tiling = plan_.tiling;
        const Quirks& quirks = recipe_.config.quirks;
        const bool stores_total =
            quirks.misplaces_casts && recipe_.family == Family::reduce; // see reduce_chunks_source
        define("INDEX", recipe_.is_wide ? "ulong" : "uint");
        define("OFFSET", stored_name(recipe_.offset_type()));
        define("COUNTER", plan_.on_cpu() ? "size_t" : "INDEX");
        define("GROUP", tiling.group);
        define("HIDES_GROUP", plan_.on_cpu() && (quirks.loads_unguarded || stores_total));
        define("LOSES_STORES", quirks.loses_stores);
        define("RUN", tiling.run);
        define("ROUNDS", tiling.items / tiling.run);
        define("ITEMS", tiling.items);
        define("TILE", tiling.tile());
        define("REPORTS_TO_HOST", recipe_.config.create_host_buffer != nullptr);
        define("SMALL_CODE", tiling.small_code);
        define("WARPS", tiling.strategy == Strategy::nvidia);
        for (const std::span<const KernelMacro> macros : {std::span<const KernelMacro>{recipe_.macros}, {plan_.macros}})
            for (const KernelMacro& macro : macros)
                define(macro.name, macro.text ? Piece{macro.text} : Piece{macro.number});
    }

    CLEAT_SETUP void write_element_types() {
        const Tiling& tiling = plan_.tiling;
        const std::size_t word_items = is_radix(recipe_.family) ? tiling.items : tiling.run;
        for (const auto& [name, type] : {std::pair{"KEY", recipe_.key_type}, std::pair{"VALUE", recipe_.value_type}}) {
            if (!type)
                continue;
            define(name, held_name(*type));
            define(text({name, "_WORD"}), word_for(tiling, held_form(*type), word_items));
        }
        if (recipe_.value_type)
            return;
        std::string members;
        std::size_t count = 0;
        for (const Port& port : recipe_.ports)
            if (std::string_view{port.name} == "values")
                append(members, {held_name(port.type), " member", count++, "; "});
        if (count == 0)
            return;
        append(kernels_, {"typedef struct { ", members, "} cleat_tuple;\n"});
        define("VALUE", "cleat_tuple");
    }

    CLEAT_SETUP void write_ports() {
        std::vector<std::string_view> written;
        for (const Port& port : recipe_.ports) {
            if (contains(written, port.name))
                continue;
            written.emplace_back(port.name);
            kernels_ += PortText{recipe_, plan_.tiling, port.name}.source();
        }
    }

    [[nodiscard]] CLEAT_SETUP std::vector<std::string> kernel_macros() const {
        constexpr std::string_view directive = "#define ";
        std::vector<std::string> names;
        for (std::size_t at = kernels_.find(directive); at != kernels_.npos; at = kernels_.find(directive, at + 1))
            names.emplace_back(name_of(std::string_view{kernels_}.substr(at + directive.size())));
        return names;
    }

    [[nodiscard]] static std::string_view name_of(std::string_view macro) { return take_word(macro); }

    [[nodiscard]] CLEAT_SETUP static std::string undefinitions_of(const std::vector<std::string>& macros) {
        std::string out;
        for (const std::string& macro : macros)
            append(out, {"#undef ", name_of(macro), "\n"});
        return out;
    }

    /// Adds an included source's definitions each time, and its files once. The definitions become a part of the text,
    /// because otherwise they would come before the kernels. They replace earlier definitions of the same names.
    CLEAT_SETUP void add_include(Source& whole, const Include& include) {
        Source source = include.source;
        SourceData& data = SourceAccess::data(source);
        const SourceData macros{.macros = std::exchange(data.macros, {})};
        whole.add(Source::text(undefinitions_of(macros.macros) + macros.definitions(), "<definitions>"));
        if (contains(included_, include.checksum))
            return;
        included_.push_back(include.checksum);
        const auto may_be_guarded = [](const SourceFile& file) { return file.text.find('#') != file.text.npos; };
        for (const std::string& macro : macros.macros)
            for (const std::string& earlier : defined_)
                if (name_of(earlier) == name_of(macro) && !contains(macros.macros, earlier) &&
                    std::any_of(data.files.begin(), data.files.end(), may_be_guarded))
                    fail(CL_INVALID_VALUE, {recipe_.algorithm, ": two includes define ", name_of(macro),
                                            " differently, and a guarded header would see only the first"});
        defined_.insert(defined_.end(), macros.macros.begin(), macros.macros.end());
        whole.add(std::move(source));
    }

    const Recipe& recipe_;
    const Plan& plan_;
    bool reports_;
    std::string kernels_;
    std::vector<std::uint64_t> included_;
    std::vector<std::string> defined_;
};

} // namespace cleat::inline CLEAT_ABI::detail
