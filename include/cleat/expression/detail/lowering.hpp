/// \file
/// Turns the tree of an expression into the instructions of a formula.
#pragma once

#include <cleat/expression/detail/node.hpp>
#include <cleat/expression/detail/overlap.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A *frame* is a shape, with a term that counts its positions. The positions of the call are a frame. A reshape or a
/// gather computes a position in its operand, which starts another frame.
class Lowering {
public:
    /// The argument of the call that is being lowered.
    struct Argument {
        const char* role;
        const void* origin;
        Use use;
    };

    Lowering(Formula& into, const Argument& first) : formula{into}, argument{first} {
        lowered_.reserve(32);
        leaves_.reserve(8);
    }

    /// Returns the position `i` of the call, in a shape.
    [[nodiscard]] Position root(const Shape& shape) { return start_frame({shape, position_term}); }

    /// Returns the position of an operand that a node at the position `at` sees through `inner`.
    [[nodiscard]] Position viewed(Position at, const View& inner) {
        return position_of({find(at).frame, through(find(at).view, inner)});
    }

    /// Returns the position in `shape` whose row-major index is `layout` at the position `from`.
    [[nodiscard]] Position reshape(Position from, const Layout& layout, const Shape& shape) {
        const Layout seen = through(find(from).view, layout);
        const Term index = evaluate(find(from).frame, seen);
        const Frame& outer = frames_[find(from).frame];
        std::string order = text({outer.order, outer.shape.to_string(), seen.offset});
        for (const std::ptrdiff_t stride : seen.strides)
            append(order, {" ", stride});
        return start_frame({shape, index, index == outer.index ? outer.order : checksum(order), outer.is_elementwise});
    }

    /// Returns the position in `shape` whose row-major index depends on data.
    [[nodiscard]] Position look_up(Term index, const Shape& shape) { return start_frame({shape, index, 0, false}); }

    /// Returns a node's element. A node that is shared is lowered once for each position.
    [[nodiscard]] Term term(const Node& node, Position at) {
        const Position own = node.shape.size() != 0 || node.value().empty() ? at : Position{};
        for (const Lowered& one : lowered_)
            if (one.node == &node && one.at == own)
                return one.term;
        // A node may add no instruction, so the formula's own limit would not end this work.
        if (lowered_.size() == 2 * most_instructions)
            formula.fail_too_long();
        const Term result = node.lower(*this, at);
        lowered_.push_back({&node, own, result});
        return result;
    }

    /// Returns the element of a node that is broadcast to `shape`, at a position in that shape.
    [[nodiscard]] Term broadcast_term(const Node& node, const Shape& shape, Position at) {
        const bool is_direct = node.shape == shape || !node.value().empty();
        return term(node, is_direct ? at : viewed(at, broadcast_view(node.shape, shape.size())));
    }

    /// Returns the value of a layout at a position.
    [[nodiscard]] Term evaluate(Position at, const Layout& layout) {
        return evaluate(find(at).frame, through(find(at).view, layout));
    }

    /// Returns a window's element. Two nodes of the same elements are loaded once.
    [[nodiscard]] Term load(const Window& window, Position at) {
        const std::size_t frame = find(at).frame;
        const Layout layout = through(find(at).view, window.layout);
        for (const Leaf& leaf : leaves_) {
            const Operand &a = leaf.window->memory, &b = window.memory;
            if (a.buffer == b.buffer && a.offset == b.offset && a.element == b.element &&
                leaf.window->pitch == window.pitch && leaf.frame == frame && leaf.layout == layout)
                return leaf.term;
        }
        const auto [range, index] = declare(window, frame, layout, Access::read_only);
        const Term term = formula.ranges[range].footprint
                              ? formula.add(Instruction::Kind::element, window.memory.element, range, {index})
                              : formula.add(Instruction::Kind::element, window.memory.element, range);
        leaves_.push_back({&window, frame, layout, term});
        return term;
    }

    [[nodiscard]] Address store(const Window& window, Position at) {
        return declare(window, find(at).frame, through(find(at).view, window.layout), Access::write_only);
    }

    /// Returns the axis of the first frame along which some loaded window's elements are neighbours, if that is not the
    /// frame's own fastest axis.
    [[nodiscard]] std::optional<std::size_t> transposed_axis() const {
        const Shape& shape = frames_.front().shape;
        if (shape.size() < 2)
            return std::nullopt;
        const std::optional<std::size_t> last = fastest_axis(row_major(shape), shape);
        for (const Leaf& leaf : leaves_)
            if (leaf.frame == 0 && last && leaf.layout.strides[*last] != 0 && fastest_axis(leaf.layout, shape) != last)
                return fastest_axis(leaf.layout, shape);
        return std::nullopt;
    }

    Formula& formula;
    Argument argument;

private:
    struct Frame {
        Shape shape;
        Term index;
        std::uint64_t order = 0;    ///< As for a `WindowFootprint`.
        bool is_elementwise = true; ///< Whether the position does not depend on data.
        std::vector<Term> coordinates{};
        std::vector<std::pair<Layout, Term>> evaluated{}; ///< The windows of a stencil share one index.
    };

    /// A node's coordinates, as a function of those of a frame.
    struct FrameView {
        std::size_t frame;
        View view;

        bool operator==(const FrameView&) const = default;
    };

    struct Lowered {
        const Node* node;
        Position at;
        Term term;
    };

    struct Leaf {
        const Window* window;
        std::size_t frame;
        Layout layout;
        Term term;
    };

    [[nodiscard]] const FrameView& find(Position at) const { return views_[static_cast<std::size_t>(at)]; }

    [[nodiscard]] Position position_of(const FrameView& view) {
        const auto number = static_cast<std::size_t>(std::find(views_.begin(), views_.end(), view) - views_.begin());
        if (number == views_.size())
            views_.push_back(view);
        return Position{number};
    }

    [[nodiscard]] Position start_frame(Frame&& frame) {
        const auto same = std::find_if(frames_.begin(), frames_.end(),
                                       [&](auto& one) { return one.index == frame.index && one.shape == frame.shape; });
        const auto number = static_cast<std::size_t>(same - frames_.begin());
        formula.count_up_to(frame.shape.count());
        if (same == frames_.end())
            frames_.push_back(std::move(frame));
        return position_of({number, identity_view(frames_[number].shape)});
    }

    [[nodiscard]] Term coordinate(Frame& frame, std::size_t axis) {
        if (frame.coordinates.empty()) {
            frame.coordinates.resize(frame.shape.size(), frame.index);
            for (std::size_t k = frame.shape.size() - 1; k != 0; --k)
                std::tie(frame.coordinates[k - 1], frame.coordinates[k]) =
                    formula.divide(frame.coordinates[k], frame.shape[k]);
        }
        return frame.coordinates[axis];
    }

    /// A negative number is passed as an unsigned one, as the sum wraps around to the right value.
    [[nodiscard]] Term evaluate(std::size_t number, const Layout& layout) {
        Frame& frame = frames_[number];
        if (layout.offset == 0 && is_row_major(layout, frame.shape))
            return frame.index;
        for (const auto& [known, term] : frame.evaluated)
            if (known == layout)
                return term;
        Term sum = formula.number(static_cast<std::uint64_t>(layout.offset));
        for (std::size_t axis = 0; axis < frame.shape.size(); ++axis)
            if (layout.strides[axis] != 0)
                sum = formula.code(
                    index_type, "$0 + $1 * $2",
                    {sum, coordinate(frame, axis), formula.number(static_cast<std::uint64_t>(layout.strides[axis]))});
        return frame.evaluated.emplace_back(layout, sum).second;
    }

    /// Adds the range that holds a window's elements, and returns where the element at the frame's position is.
    [[nodiscard]] Address declare(const Window& window, std::size_t number, Layout layout, Access access) {
        const Frame& frame = frames_[number];
        std::ptrdiff_t lowest = frame.shape.count() != 0 ? layout.offset : 0, reach = 0;
        for (std::size_t axis = 0; axis < frame.shape.size() && frame.shape.count() != 0; ++axis) {
            const std::ptrdiff_t span = signed_size(frame.shape[axis] - 1) * layout.strides[axis];
            lowest += (std::min)(span, std::ptrdiff_t{0});
            reach += std::abs(span);
        }
        layout.offset = frame.shape.count() != 0 ? layout.offset - lowest : 0;
        const Term index = evaluate(number, layout);
        const bool is_contiguous =
            index == position_term && window.pitch == window.memory.element.size && !window.is_packed;
        const Use& use = argument.use;
        const bool stores = can_write(access);
        const std::size_t added =
            formula.range(nullptr, window.memory, access,
                          {frame.is_elementwise ? use.pattern : AccessPattern::anywhere,
                           stores ? use.as : ElementType{}, use.in_runs && (is_contiguous || stores)});
        RangeArgument& range = formula.ranges[added];
        range.operand.role = argument.role;
        range.operand.offset += static_cast<std::size_t>(lowest) * window.pitch;
        range.operand.count = frame.shape.count();
        range.bytes =
            frame.shape.count() != 0 ? static_cast<std::size_t>(reach) * window.pitch + range.element.size : 0;
        range.pitch = window.pitch;
        range.is_packed = window.is_packed;
        range.origin = argument.origin;
        if (!is_contiguous)
            range.footprint = share<WindowFootprint>(layout, frame.shape, frame.order);
        return {added, index};
    }

    std::vector<Frame> frames_;
    std::vector<FrameView> views_;
    std::vector<Lowered> lowered_;
    std::vector<Leaf> leaves_;
};

inline Term Node::read(Formula& formula, const Operand& self, const Use& use) const {
    Lowering lowering{formula, {self.role, &self, use}};
    return lowering.term(*this, lowering.root(shape));
}

inline Address Node::locate(Formula& formula, const Operand& self, const Use& use) const {
    Lowering lowering{formula, {self.role, &self, use}};
    return address(lowering, lowering.root(shape));
}

} // namespace cleat::inline CLEAT_ABI::detail
