/// \file
/// Writes the statements of OpenCL C that evaluate terms of a formula.
#pragma once

#include <cleat/algorithm/detail/conversion_text.hpp>
#include <cleat/algorithm/detail/formula.hpp>

#include <bitset>
#include <unordered_map>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the name of a range among the kernels' arguments.
CLEAT_SETUP inline std::string range_name(const Formula& formula, std::size_t number) {
    const char* const name = formula.ranges[number].name;
    return name ? name : text({"range", number});
}

/// Returns the name of a value among the kernels' arguments.
CLEAT_SETUP inline std::string value_name(const Formula& formula, std::size_t number) {
    const char* const name = formula.values[number].name;
    return name ? name : text({"value", number});
}

CLEAT_SETUP inline std::string function_name(std::size_t number) { return text({"_Cleat_snippet", number}); }

/// Returns the element of a range at `index`, as an lvalue of its stored type.
CLEAT_SETUP inline std::string element_text(const Formula& formula, std::size_t number, std::string_view index) {
    const RangeArgument& range = formula.ranges[number];
    const std::string pointer = "args->" + range_name(formula, number), type = stored_name(range.element);
    if (range.pitch == range.element.size && !range.is_packed)
        return text({pointer, "[", index, "]"});
    const std::string address = text({"((global uchar*)", pointer, " + (size_t)", index, " * ", range.pitch, ")"});
    return range.is_packed
               ? text({"((global struct __attribute__((packed)) { ", type, " member; }*)", address, ")->member"})
               : text({"*(global ", type, "*)", address});
}

/// Returns the arguments with which kernels pass a snippet its bindings. Each follows a comma.
CLEAT_SETUP inline std::string binding_arguments(const Formula& formula, const Function& function) {
    std::string out;
    std::size_t range = function.first_range, value = function.first_value;
    for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
        const ElementType& element = binding.range.element;
        if (binding.range.buffer)
            append(out, {", (global ", pointed_name(element), "*)args->", range_name(formula, range++)});
        else
            append(out, {", ", as_seen(element, "args->" + value_name(formula, value++))});
    }
    return out;
}

/// Each term is a variable of the type that snippets see. A term is computed once, in the outermost block that is sure
/// to need it. A term that several blocks may need is computed before them, unless it is unsafe to compute where it is
/// not needed. It is then written in each of those blocks.
class FormulaText {
public:
    /// If `preloads` is set, the elements at the position `i` are not loaded. They are variables named after their
    /// ranges. A bad index then sets `*has_bad`, and is reported only if `reports` is true.
    CLEAT_SETUP FormulaText(const Formula& formula, std::span<const Term> results, bool preloads)
        : formula_{formula}, preloads_{preloads} {
        Terms needed, done;
        find_dependencies();
        for (const Term result : results)
            needed |= sure_to_need(result);
        write_block(needed, done, "    ");
    }

    [[nodiscard]] const std::string& statements() const { return statements_; }

    [[nodiscard]] bool has_reports() const { return has_reports_; }

    /// Returns the ranges whose elements at the position `i` the statements use.
    [[nodiscard]] const std::vector<std::size_t>& preloaded() const { return preloaded_; }

    [[nodiscard]] CLEAT_SETUP std::string name(Term term) const {
        const Instruction& one = formula_.instructions[term];
        if (one.kind == Kind::position)
            return "i";
        if (one.kind == Kind::value)
            return as_seen(one.type, "args->" + value_name(formula_, one.subject));
        return is_preloaded(one) && is_seen_as_stored(one.type) ? range_name(formula_, one.subject) : text({"t", term});
    }

    /// Returns the term as it would be stored. An element that was only loaded keeps its very bits.
    [[nodiscard]] CLEAT_SETUP std::string stored(Term term) const {
        const Instruction& one = formula_.instructions[term];
        if (is_preloaded(one))
            return range_name(formula_, one.subject);
        return one.type.is_bool ? "(uchar)" + name(term)
                                : called(converter(one.type, "to"), as_held(one.type, name(term)));
    }

private:
    using Kind = Instruction::Kind;
    using Terms = std::bitset<most_instructions>;

    [[nodiscard]] bool is_preloaded(const Instruction& one) const {
        return preloads_ && one.kind == Kind::element && one.arity == 0;
    }
    [[nodiscard]] static bool is_seen_as_stored(const ElementType& type) {
        return !type.is_bool && !type.is_half() && !type.is_complex;
    }

    /// A term is unsafe if it depends on a snippet, a report, or an index that comes from data.
    CLEAT_SETUP void find_dependencies() {
        for (const Instruction& one : formula_.instructions) {
            const std::size_t term = may_need_.size();
            Terms reached = Terms{}.set(term);
            for (std::size_t k = 0; k < one.arity; ++k)
                reached |= may_need_[one.operands[k]];
            unsafe_[term] = one.kind == Kind::call || one.kind == Kind::report ||
                            (one.kind == Kind::conversion && one.type == index_type) || (reached & unsafe_).any();
            may_need_.push_back(reached);
        }
    }

    /// Returns the safe terms of a choice's two sides that are also used outside the choice, with all that they need.
    CLEAT_SETUP Terms shared_beyond(Term choice) {
        const Instruction& one = formula_.instructions[choice];
        const Terms inside = may_need_[one.operands[1]] | may_need_[one.operands[2]];
        Terms shared;
        for (std::size_t user = 0; user < formula_.instructions.size(); ++user) {
            const Instruction& other = formula_.instructions[user];
            for (std::size_t k = 0; k < other.arity && user != choice && !inside[user]; ++k)
                if (inside[other.operands[k]] && !unsafe_[other.operands[k]])
                    shared |= sure_to_need(other.operands[k]);
        }
        return shared;
    }

    /// Returns the terms that are evaluated whenever `term` is.
    CLEAT_SETUP const Terms& sure_to_need(Term term) {
        if (const auto found = needs_.find(term); found != needs_.end())
            return found->second;
        Terms& needed = needs_[term].set(term);
        const Instruction& one = formula_.instructions[term];
        for (std::size_t k = 0; k < (one.kind == Kind::choice ? 1U : one.arity); ++k)
            needed |= sure_to_need(one.operands[k]);
        if (one.kind == Kind::choice)
            needed |= (sure_to_need(one.operands[1]) & sure_to_need(one.operands[2])) | shared_beyond(term);
        return needed;
    }

    /// Writes the `needed` terms that are not `done`. An operand always comes before the instruction that uses it.
    CLEAT_SETUP void write_block(const Terms& needed, Terms& done, const std::string& indent) {
        for (Term term = 0; term < static_cast<Term>(formula_.instructions.size()); ++term) {
            if (!needed[term] || done[term])
                continue;
            done.set(term);
            const Instruction& one = formula_.instructions[term];
            if (is_preloaded(one) && !contains(preloaded_, one.subject))
                preloaded_.push_back(one.subject);
            if (name(term) != text({"t", term}))
                continue;
            if (++written_ > 2 * most_instructions)
                formula_.fail_too_long();
            if (one.kind == Kind::choice)
                write_choice(term, done, indent);
            else if (one.kind == Kind::report)
                write_report(one, indent);
            if (one.kind != Kind::choice)
                append(statements_, {indent, "const ", seen_name(one.type), " t", term, " = ", value_of(one), ";\n"});
        }
    }

    CLEAT_SETUP void write_report(const Instruction& one, const std::string& indent) {
        has_reports_ = true;
        if (preloads_)
            append(statements_, {indent, "*has_bad = true;\n", indent, "if (reports)\n    "});
        append(statements_, {indent, "cleat_report(args, ", one.subject, ", ", name(one.operands[0]), ", ",
                             name(one.operands[1]), ");\n"});
    }

    CLEAT_SETUP void write_choice(Term term, const Terms& done, const std::string& indent) {
        const Instruction& one = formula_.instructions[term];
        append(statements_,
               {indent, seen_name(one.type), " t", term, ";\n", indent, "if (", name(one.operands[0]), ") {\n"});
        for (const std::size_t side : {1U, 2U}) {
            const auto inside = std::make_unique<Terms>(done);
            write_block(sure_to_need(one.operands[side]), *inside, indent + "    ");
            append(statements_, {indent, "    t", term, " = ", name(one.operands[side]), ";\n", indent,
                                 side == 1 ? "} else {\n" : "}\n"});
        }
    }

    [[nodiscard]] CLEAT_SETUP std::string value_of(const Instruction& one) const {
        const Term first = one.operands[0];
        const auto from_stored = [&](const std::string& value) {
            return as_seen(one.type, called(converter(one.type, "from"), value));
        };
        switch (one.kind) {
        case Kind::element:
            return from_stored(is_preloaded(one) ? range_name(formula_, one.subject)
                                                 : element_text(formula_, one.subject, name(first)));
        case Kind::conversion: return conversion_text(name(first), formula_.type_of(first), one.type);
        case Kind::member:
            return from_stored(
                text({"((union { ", seen_name(formula_.type_of(first)), " whole; struct __attribute__((packed)) { ",
                      one.subject != 0 ? text({"uchar before[", one.subject, "]; "}) : "", stored_name(one.type),
                      " member; } part; }){", name(first), "}).part.member"}));
        case Kind::call:
            return text({function_name(one.subject), "(", operand_list(one),
                         binding_arguments(formula_, formula_.functions[one.subject]), ")"});
        case Kind::report: return text({"BLANK(", seen_name(one.type), ")"});
        default: return substituted(one);
        }
    }

    [[nodiscard]] CLEAT_SETUP std::string operand_list(const Instruction& one) const {
        std::string out;
        for (std::size_t k = 0; k < one.arity; ++k)
            append(out, {k == 0 ? "" : ", ", name(one.operands[k])});
        return out;
    }

    [[nodiscard]] CLEAT_SETUP std::string substituted(const Instruction& one) const {
        std::string_view code = one.code;
        if (one.arity != 0 && code.find('$') == code.npos)
            return called(code, operand_list(one));
        std::string out;
        for (std::size_t at = code.find('$'); at != code.npos; code.remove_prefix(at + 2), at = code.find('$'))
            append(out, {code.substr(0, at), name(one.operands.at(static_cast<std::size_t>(code[at + 1] - '0')))});
        return out.append(code);
    }

    const Formula& formula_;
    bool preloads_;
    bool has_reports_ = false;
    std::vector<Terms> may_need_;
    Terms unsafe_;
    std::unordered_map<Term, Terms> needs_;
    std::vector<std::size_t> preloaded_;
    std::string statements_;
    std::size_t written_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
