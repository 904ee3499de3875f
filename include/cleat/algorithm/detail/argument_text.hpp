/// \file
/// Writes the kernels' parameters, and the struct in which kernels keep their arguments.
#pragma once

#include <cleat/algorithm/detail/formula_text.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// `StageArguments` sets the arguments in the order in which this class declares them.
class ArgumentText {
public:
    CLEAT_SETUP ArgumentText(const Recipe& recipe, const Plan& plan, bool reports)
        : numbers_in_piece_{sizeof(ValuePiece) / plan.index_bytes} {
        for (std::size_t number = 0; number < recipe.ranges.size(); ++number) {
            const RangeArgument& range = recipe.ranges[number];
            const std::string name = range_name(recipe, number),
                              space = range.access == Access::read_only ? "global const " : "global ";
            const std::string type = space + (range.is_packed ? "uchar" : stored_name(range.element)) + "*";
            parameter(pointer_bytes, {space, "uchar* ", name, "_bytes"});
            parameter(recipe.offset_type().size, {"OFFSET ", name, "_offset"});
            member(type, name, text({"(", type, ")(", name, "_bytes + ", name, "_offset)"}));
        }
        for (std::size_t number = 0; number < recipe.values.size(); ++number)
            value(value_name(recipe, number), recipe.values[number].element);
        for (const ScratchArgument& scratch : plan.scratches)
            pointer(scratch.name, stored_name(scratch.element));
        for (const NumberArgument& number : plan.numbers)
            packed_number(number.name);
        if (reports) {
            parameter(pointer_bytes, {"global uchar* report_bytes"});
            member("global uint*", "report", text({"(global uint*)(report_bytes + ", next_lane(), ")"}));
            packed_number("report_stamp", "uint");
            packed_number("first_check", "uint");
        }
        packed_number("n");
        packed_number("chunk_length");
        packed_number("aligned", "uint");
        for (std::size_t piece = 0; piece < divide_up(numbers_, numbers_in_piece_); ++piece)
            parameter(sizeof(ValuePiece),
                      {stored_name(unsigned_element(plan.index_bytes)), numbers_in_piece_, " numbers", piece});
    }

    /// Returns the struct `cleat_arguments`, and the macros PARAMETERS and ARGUMENTS.
    [[nodiscard]] CLEAT_SETUP std::string source() const {
        return text({"typedef struct {\n", members_, "} cleat_arguments;\n#define PARAMETERS ", join(parameters_, ", "),
                     "\n#define ARGUMENTS ", join(arguments_, ", "), "\n"});
    }

    /// Returns the bytes that PARAMETERS take, if each parameter is aligned to its size.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    static constexpr std::size_t pointer_bytes = sizeof(cl_ulong);

    CLEAT_SETUP void parameter(std::size_t size, std::initializer_list<Piece> declaration) {
        parameters_.push_back(text(declaration));
        bytes_ = (divide_up(bytes_, size) + 1) * size;
    }

    CLEAT_SETUP void member(std::string_view type, std::string_view name, std::string argument) {
        append(members_, {"    ", type, " ", name, ";\n"});
        arguments_.push_back(std::move(argument));
    }

    /// A parameter's type is never a typedef, which would cost the build a probe of that type.
    CLEAT_SETUP void pointer(std::string_view name, std::string_view type) {
        parameter(pointer_bytes, {"global uchar* ", name, "_bytes"});
        member(text({"global ", type, "*"}), name, text({"(global ", type, "*)", name, "_bytes"}));
    }

    /// Returns the next free lane of the pieces that hold the numbers.
    CLEAT_SETUP std::string next_lane() {
        const std::size_t lane = numbers_++;
        return text({"numbers", lane / numbers_in_piece_, ".s", lane % numbers_in_piece_});
    }

    CLEAT_SETUP void packed_number(std::string_view name, std::string_view type = "INDEX") {
        member(type, name, next_lane());
    }

    CLEAT_SETUP void value(const std::string& name, const ElementType& element) {
        if (element.size == 0)
            return packed_number(name);
        const std::string type = held_name(element);
        if (!element.declared) {
            parameter(element.size, {stored_name(element), " ", name, "_bits"});
            return member(type, name, called(converter(element, "from"), name + "_bits"));
        }
        if (goes_in_buffer(element)) {
            parameter(pointer_bytes, {"global const uchar* ", name, "_bytes"});
            return member(type, name, text({"*(global const ", type, "*)", name, "_bytes"}));
        }
        std::string pieces;
        for (std::size_t piece = 0; piece < pieces_of(element); ++piece) {
            parameter(sizeof(ValuePiece), {"uint8 ", name, "_", piece});
            append(pieces, {name, "_", piece, ", "});
        }
        member(type, name,
               text({"((union { uint8 pieces[", pieces_of(element), "]; ", type, " whole; }){{", pieces, "}}).whole"}));
    }

    std::size_t numbers_in_piece_, numbers_ = 0, bytes_ = 0;
    std::string members_;
    std::vector<std::string> parameters_, arguments_;
};

} // namespace cleat::inline CLEAT_ABI::detail
