/// \file
/// Finds the functions that can reach a name which shows the range, from a program's tokens after macro replacement.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/core/detail/describe_type.hpp>
#include <cleat/program/detail/build/range_names.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// Reads the tokens in order. Where the text has several paths, the caller feeds each between `fork` and `join`.
class CallGraph {
public:
    /// A name, or a declaration. A declaration is the text up to the next `;` or `}` at file scope.
    struct Node {
        /// The nodes that show the range if this node does: a name's users, or the names that a declaration declares.
        std::vector<std::size_t> dependents{};
        std::string_view name{};  ///< Empty for a declaration.
        std::string_view cause{}; ///< A name that shows the range and that this node reaches; empty if there is none.
        bool is_declared = false, has_body = false;
        std::size_t merged_into = 0; ///< Declarations that begin on different paths and end together are merged.
    };

    bool is_reliable = true; ///< False once the text cannot be divided into functions with certainty.

    CLEAT_SETUP void feed(const Token& token) {
        if (now_.declaration == none)
            now_.declaration = add_node({});
        if (token == ")") { // this keeps `now_.names`, because `(f)(x)` is a call too
            require(now_.brackets > 0);
            now_.previous = token.text;
            now_.attribute = --now_.brackets > now_.attribute ? now_.attribute : none;
            return;
        }
        if (token == "(") {
            for (const std::string_view name : now_.names)
                note_call(name);
            ++now_.brackets;
        }
        // A block is called through a variable, so its calls cannot be followed.
        require(!(token == "^" && now_.previous == "(") && !(token == "{" && now_.previous == "^"));
        now_.previous = token.text;
        now_.names.clear();
        if (token.is_name())
            now_.names.push_back(token.text);
        if (token.is_name() && shows_range(token.text) == ShowsRange::always)
            note_use(token.text);
        if (token == "__attribute__" && now_.attribute == none)
            now_.attribute = now_.brackets;
        now_.braces += token == "{" ? 1U : 0U;
        require(token != "}" || now_.braces-- > 0);
        if (now_.braces != 0 || now_.brackets != 0)
            return;
        now_.in_initializer = now_.in_initializer || token == "=";
        if (token == "}" || token == ";") {
            nodes_[now_.declaration].has_body |= token == "}";
            now_ = {};
        }
    }

    void fork() { forks_.emplace_back().start = Position{now_}; }

    /// Starts the first or the next path of the innermost fork.
    CLEAT_SETUP void start_path() {
        merge_earlier_paths();
        forks_.back().end = std::move(now_);
        now_ = Position{forks_.back().start};
        ++forks_.back().paths;
    }

    CLEAT_SETUP void join() {
        merge_earlier_paths();
        forks_.pop_back();
    }

    void end_unit() {
        require(now_.braces == 0 && now_.brackets == 0);
        now_ = {};
    }

    /// Gives each node its cause. Call this once, after the last token.
    CLEAT_SETUP void find_causes() {
        merge_declarations();
        std::vector<std::size_t> work;
        const auto spread = [&](const Node& from, std::string_view cause) {
            for (const std::size_t& index : from.dependents) {
                if (nodes_[index].cause.empty()) {
                    nodes_[index].cause = cause;
                    work.push_back(index);
                }
            }
        };
        for (const Node& node : nodes_) {
            // A function that is declared and not defined may do anything.
            const ShowsRange least = node.has_body ? ShowsRange::when_called : ShowsRange::unless_defined;
            if (!node.name.empty() && (shows_range(node.name) >= least || (node.is_declared && !node.has_body)))
                spread(node, node.name);
        }
        while (!work.empty()) {
            const Node& node = nodes_[work.back()];
            work.pop_back();
            require(!node.name.empty() || !node.dependents.empty()); // the callers of nameless code are not known
            spread(node, node.cause);
        }
    }

    /// Returns null unless the program defines a function of this name.
    [[nodiscard]] CLEAT_SETUP const Node* function(std::string_view name) const {
        const auto found = names_.find(name);
        return found != names_.end() && nodes_[found->second].has_body ? &nodes_[found->second] : nullptr;
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    /// What the tokens so far say about the place that has been reached.
    struct Position {
        std::size_t declaration = none;
        std::size_t braces = 0, brackets = 0;
        std::size_t attribute = none; ///< Inside an attribute: the depth of brackets at which the attribute began.
        bool in_initializer = false;
        std::string_view previous{};
        std::vector<std::string_view> names{}; ///< The names that an opening bracket would now call or declare.
    };

    struct Fork {
        Position start;
        Position end; ///< The merged ends of the paths before the current path.
        std::size_t paths = 0;
    };

    void require(bool condition) { is_reliable = is_reliable && condition; }

    CLEAT_SETUP std::size_t add_node(std::string_view name) {
        nodes_.push_back({.name = name, .merged_into = nodes_.size()});
        return nodes_.size() - 1;
    }

    CLEAT_SETUP std::size_t node_of(const std::string_view& name) {
        if (!names_.contains(name)) {
            const std::string_view kept = spellings_.emplace_back(text({name}));
            names_[kept] = add_node(kept);
        }
        return names_[name];
    }

    CLEAT_SETUP std::size_t root(std::size_t index) {
        while (nodes_[index].merged_into != index)
            index = nodes_[index].merged_into = nodes_[nodes_[index].merged_into].merged_into;
        return index;
    }

    CLEAT_SETUP void merge_earlier_paths() {
        if (forks_.back().paths < 2)
            return;
        const Position& end = forks_.back().end;
        require(end.braces == now_.braces && end.brackets == now_.brackets && end.attribute == now_.attribute);
        now_.in_initializer = now_.in_initializer && end.in_initializer;
        for (const std::string_view& name : end.names)
            if (!contains(now_.names, name))
                now_.names.push_back(name);
        if (now_.declaration == none)
            now_.declaration = end.declaration;
        else if (end.declaration != none)
            nodes_[root(end.declaration)].merged_into = root(now_.declaration);
    }

    /// Moves the names of each merged declaration to its root, and records which names are declared and defined.
    CLEAT_SETUP void merge_declarations() {
        for (std::size_t index = 0; index < nodes_.size(); ++index)
            nodes_[root(index)].has_body |= nodes_[index].has_body;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const std::size_t whole = root(index);
            if (!nodes_[index].name.empty())
                continue;
            for (const std::size_t& name : nodes_[index].dependents) {
                nodes_[name].is_declared = true;
                nodes_[name].has_body |= nodes_[whole].has_body;
                if (whole != index)
                    nodes_[whole].dependents.push_back(name);
            }
            if (whole != index)
                nodes_[index].dependents.push_back(whole);
        }
    }

    CLEAT_SETUP void note_use(std::string_view name) {
        const std::size_t node = node_of(name);
        nodes_[node].dependents.push_back(now_.declaration);
    }

    /// Records a name that stands before an opening bracket: a call in a body or an initializer, or else a declarator.
    CLEAT_SETUP void note_call(std::string_view name) {
        const bool in_attribute = now_.attribute != none;
        require(!in_attribute || find_any(name, "alias cleanup") == name.npos);
        if (now_.braces != 0 || now_.in_initializer) {
            note_use(name);
        } else if (!in_attribute && !name.starts_with("__builtin") &&
                   !has_word("sizeof vec_step typeof __typeof __typeof__ _Static_assert _Pragma _Alignas _Alignof "
                             "__alignof__ _Atomic void",
                             name) &&
                   parse_type(name).size == 0) {
            const std::size_t node = node_of(name);
            nodes_[now_.declaration].dependents.push_back(node);
        }
    }

    std::vector<Node> nodes_;
    NameTable names_;                  ///< The index of each name's node.
    std::list<std::string> spellings_; ///< Copies of the names, because the graph outlives the tokens.
    Position now_;
    std::list<Fork> forks_;
};

} // namespace cleat::inline CLEAT_ABI::detail
