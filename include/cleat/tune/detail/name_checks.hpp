/// \file
/// Makes sure that a kernel really has the values that `tune` reports.
#pragma once

#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/program/detail/source/scan.hpp>
#include <cleat/tune/variant.hpp>

#include <set>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the choices with each list sorted and free of duplicates. Throws for a bad name or an empty list.
CLEAT_SETUP inline std::vector<Choices> checked_choices(std::vector<Choices> all) {
    std::set<std::string> names;
    for (Choices& list : all) {
        const char* const fault = !is_identifier(list.name) || list.name == "defined" ? "is no identifier"
                                  : !names.insert(list.name).second                   ? "is given twice"
                                  : list.values.empty()                               ? "has an empty list of values"
                                                                                      : nullptr;
        if (fault)
            fail(CL_INVALID_VALUE, {"tune: the name \"", list.name, "\" ", fault});
        std::sort(list.values.begin(), list.values.end());
        list.values.erase(std::unique(list.values.begin(), list.values.end()), list.values.end());
    }
    return all;
}

/// What the text of a variant does with one of the names, in any branch of its conditionals.
class NameUse {
public:
    CLEAT_SETUP NameUse(const BuildInput& input, std::string name) : name_{std::move(name)} {
        const Flags flags = parse_flags(input.all_options());
        // A file that a macro names may differ between variants.
        hides_text_ = input.text.empty() || !input.text_to_save.empty() || (flags.traits & hides_includes) != 0;
        const std::string all = text({join(flags.macros, "\n"), "\n", input.text});
        for (LineReader reader{all}; reader.next();)
            if (!trim(reader.line).empty())
                read(reader.line);
    }

    /// False if the name's value is sure to make no difference. Asking whether the name is defined is no use.
    [[nodiscard]] bool may_be_used() const { return is_used_ || hides_text_ || (pastes_ && has_start_ && has_end_); }

    /// Returns lines for the end of a variant's source, which stop the build if the source has replaced the value. The
    /// source may undefine the name after its last use.
    [[nodiscard]] CLEAT_SETUP std::string guard(int value) const {
        const bool must_stay = definitions_ > 1 || is_used_after_undef_;
        return text({must_stay ? "#if !defined(" : "#if defined(", name_, must_stay ? ") || (" : ") && (", name_,
                     ") != ", value, "\n#error ", redefined, name_,
                     ". Give it a default under #ifndef instead\n#endif\n"});
    }

    /// How the compiler's log reports a failed `guard`.
    static constexpr std::string_view redefined = "tune cannot vary a name that the source redefines: ";

private:
    CLEAT_SETUP void read(std::string_view line) {
        const Parts parts = parts_of(line);
        if (has_word("if ifdef ifndef", parts.word))
            default_depth_ += default_depth_ != 0 || tested_guard(parts) == name_ ? 1 : 0;
        else if (default_depth_ != 0 &&
                 (parts.word == "endif" || (default_depth_ == 1 && parts.word.starts_with("el"))))
            --default_depth_;
        hides_text_ = hides_text_ || has_word("include include_next import", parts.word);
        if (has_word("ifdef ifndef elifdef elifndef line error warning", parts.word))
            return;
        std::string_view code = parts.word.empty() ? line : parts.rest;
        if (has_word("define undef", parts.word) && take_word(code) == name_) {
            is_undefined_ = is_undefined_ || parts.word == "undef";
            definitions_ += parts.word == "define" && default_depth_ == 0 ? 1 : 0;
            return;
        }
        const Tokens tokens = tokens_of(code);
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const std::string_view token = tokens[at].text;
            pastes_ = pastes_ || token == "##";
            if (count_word(token, name_) == 0) { // a string counts, for `_Pragma("unroll N")`
                has_start_ = has_start_ || name_.starts_with(token);
                has_end_ = has_end_ || name_.ends_with(token);
            } else if (!is_operand_of_defined(tokens, at)) {
                is_used_ = true;
                is_used_after_undef_ = is_undefined_;
            }
        }
    }

    std::string name_;
    int definitions_ = 0;   ///< They include the variant's own, but no default under an `#ifndef` of the name.
    int default_depth_ = 0; ///< How many conditionals are open, from such an `#ifndef` inwards.
    bool is_used_ = false, is_undefined_ = false, is_used_after_undef_ = false;
    bool hides_text_ = false;
    bool pastes_ = false, has_start_ = false, has_end_ = false; ///< With all three, `##` may form the name.
};

} // namespace cleat::inline CLEAT_ABI::detail
