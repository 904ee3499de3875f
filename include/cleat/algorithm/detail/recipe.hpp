/// \file
/// Everything that a program of the algorithms depends on but its device.
#pragma once

#include <cleat/algorithm/detail/plan.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A list that allocates nothing, as each call makes several.
template <class T, std::size_t Most>
class Few {
public:
    void add(const T& item) { items_.at(size_++) = item; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Most> items_{};
    std::size_t size_ = 0;
};

/// How kernels go through a range, which decides what it may overlap.
enum class Walk : unsigned char {
    anywhere,
    in_step, ///< Step i touches only element i, so another such range may be the very same elements.
    last,    ///< It is written when all inputs have been read.
};

struct NamedRange {
    const char* name = nullptr;
    const Operand* operand = nullptr;
    ElementType element{}; ///< What kernels take the elements for.
    Access use = Access::read_only;
    Walk walk = Walk::anywhere;
};

/// With no `element`, it is a `number` of the type `INDEX`.
struct NamedValue {
    const char* name = nullptr;
    ElementType element{};
    const void* bytes = nullptr;
    std::uint64_t number = 0;
};

struct Switch {
    const char* name = nullptr;
    std::size_t value = 0;
};

/// What a snippet is for. That gives it its macro, its parameters and its name in the compiler's messages.
enum class Purpose : unsigned char { function, predicate, bin, statements, operation, comparison };

struct Function {
    Purpose purpose = Purpose::function;
    SnippetView snippet{""};
    ElementType result{};
    ElementType x{}, y{}; ///< Those of size 0 are left out. An operation's and a comparison's `a` and `b` are both `x`.
    bool own = false;     ///< The library wrote it. With no code, it converts `x`.
};

/// The names and texts are constants of the library, and all else lives as long as the call.
struct Recipe {
    const char* algorithm = nullptr;
    Family family = Family::transform;
    bool wide = false;       ///< It counts in 64 bits.
    ElementType sum{};       ///< The type V, if any.
    std::size_t largest = 0; ///< The size of the largest element that tiles hold.
    std::size_t summed = 0;  ///< The size of V.
    Few<NamedRange, 5> ranges{};
    Few<NamedValue, 7> values{};
    Few<Function, 3> functions{};
    Few<Switch, 8> switches{};
    Few<const char*, 9> texts{}; ///< The kernels' source, in order.
};

/// Calls `range(NamedRange, Binding*)` and `value(NamedValue, Binding*)` in the order of the kernels' parameters.
/// The binding is null for the algorithm's own.
template <class OnRange, class OnValue>
void for_each_argument(const Recipe& recipe, const OnRange& range, const OnValue& value) {
    for (const NamedRange& one : recipe.ranges)
        range(one, nullptr);
    for (const NamedValue& one : recipe.values)
        value(one, nullptr);
    for (const Function& function : recipe.functions) {
        for (const Binding& one : function.snippet.bindings()) {
            if (one.range.buffer)
                range({"", &one.range, one.range.element, one.writes ? Access::read_write : Access::read_only}, &one);
            else
                value({"", one.range.element, one.value.data()}, &one);
        }
    }
}

/// A struct goes to kernels in pieces, as drivers disagree on struct parameters. A large one goes in a buffer.
using ValuePiece = cl_uint8;
constexpr std::size_t pieces_of(const ElementType& element) { return divide_up(element.size, sizeof(ValuePiece)); }
constexpr bool goes_in_buffer(const ElementType& element) { return pieces_of(element) > 8; }

/// Equal for recipes that give the same program.
inline std::string key_of(const Recipe& recipe) {
    std::string key;
    key.reserve(500);
    const auto add = [&key](const auto&... parts) {
        static_assert((std::has_unique_object_representations_v<std::remove_cvref_t<decltype(parts)>> && ...));
        std::array<char, (sizeof parts + ...)> bytes; // NOLINT(bugprone-sizeof-expression)
        char* at = bytes.data();
        ((std::memcpy(at, &parts, sizeof parts), at += sizeof parts), ...);
        key.append(bytes.data(), bytes.size());
    };
    add(recipe.algorithm, recipe.family, recipe.wide, recipe.sum);
    for (const NamedRange& range : recipe.ranges)
        add('r', range.name[0], range.element);
    for (const NamedValue& value : recipe.values)
        add('v', value.element);
    for (const Switch& one : recipe.switches)
        add('s', one.name, one.value);
    for (const char* text : recipe.texts)
        add('t', text);
    for (const Function& function : recipe.functions) {
        add('f', function.purpose, function.own, function.x, function.snippet.code.size());
        key += function.snippet.code;
        for (const Binding& binding : function.snippet.bindings()) {
            add(binding.writes ? 'w' : binding.range.buffer ? 'b' : 'n', binding.range.element, binding.name.size());
            key += binding.name;
        }
        for (const Include& include : function.snippet.includes())
            add('i', include.checksum);
    }
    return key;
}

} // namespace cleat::inline CLEAT_ABI::detail
