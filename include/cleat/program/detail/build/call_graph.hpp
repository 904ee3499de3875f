/// \file
/// Which functions can tell how a launch was divided, from a program's tokens with their macros replaced.
#pragma once

#include <cleat/core/detail/describe_type.hpp>
#include <cleat/program/detail/source/tokens.hpp>

#include <unordered_map>
#include <unordered_set>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether a call of this name shows a work-item its group or its range.
CLEAT_SETUP inline bool shows_range(std::string_view name) {
    if (has_word(
            "get_global_size get_global_offset get_global_linear_id get_local_id get_local_size get_local_linear_id "
            "get_enqueued_local_size get_num_groups get_group_id barrier wait_group_events enqueue_kernel",
            name))
        return true;
    return (name.find("work_group_") != name.npos || name.find("sub_group") != name.npos) &&
           !has_word("reqd_work_group_size work_group_size_hint intel_reqd_sub_group_size", name);
}

/// Whether it is assembly, or a compiler's own name for something that may show those.
CLEAT_SETUP inline bool is_intrinsic(std::string_view name) {
    if (name.starts_with("__") || name.starts_with("_Z") || name.starts_with("_cl_"))
        for (const char* part : {"asm", "get_", "group", "Group", "barrier", "amdgcn", "nvvm", "spirv", "ockl", "ptx",
                                 "_IB_", "r600", "mux"})
            if (name.find(part) != name.npos)
                return true;
    return name == "asm";
}

/// Takes the tokens in order. Where the text may go several ways, it takes each between `fork` and `join`.
class CallGraph {
public:
    bool sound = true; ///< False once the text cannot be cut into functions for sure.

    CLEAT_SETUP void feed(const Token& token) {
        if (now_.item == none) {
            now_.item = items_.size();
            items_.push_back({.merged_into = now_.item});
        }
        if (token == ")") { // `(f)(x)` is a call too
            sound = sound && now_.brackets > 0;
            now_.previous = token.text;
            now_.attribute = --now_.brackets > now_.attribute ? now_.attribute : none;
            return;
        }
        if (token == "(") {
            for (const std::string_view name : now_.names)
                note_call(name);
            ++now_.brackets;
        }
        // A block is called by another name than the one that it is defined with.
        sound = sound && !(token == "^" && now_.previous == "(") && !(token == "{" && now_.previous == "^");
        now_.previous = token.text;
        now_.names.assign(token.is_name() ? 1 : 0, token.text);
        if (is_intrinsic(token.text))
            item().cause = token.text;
        if (token == "__attribute__" && now_.attribute == none)
            now_.attribute = now_.brackets;
        now_.braces += token == "{" ? 1U : 0U;
        sound = sound && (token != "}" || now_.braces-- > 0);
        if (now_.braces != 0 || now_.brackets != 0)
            return;
        now_.assigns = now_.assigns || token == "=";
        if (token == "}" || token == ";") {
            item().has_body = item().has_body || token == "}";
            now_ = {};
        }
    }

    void fork() { forks_.push_back({now_}); }

    /// Starts one of the ways.
    CLEAT_SETUP void way() {
        if (std::exchange(forks_.back().started, true))
            forks_.back().ends.push_back(now_);
        now_ = forks_.back().start;
    }

    CLEAT_SETUP void join() {
        for (const State& end : forks_.back().ends) {
            sound =
                sound && end.braces == now_.braces && end.brackets == now_.brackets && end.attribute == now_.attribute;
            now_.assigns = now_.assigns && end.assigns;
            for (const std::string_view name : end.names)
                if (std::count(now_.names.begin(), now_.names.end(), name) == 0)
                    now_.names.push_back(name);
            if (end.item != none && now_.item != none)
                items_[root(end.item)].merged_into = root(now_.item);
            now_.item = now_.item != none ? now_.item : end.item;
        }
        forks_.pop_back();
    }

    void end_unit() {
        sound = sound && now_.braces == 0 && now_.brackets == 0;
        now_ = {};
    }

    /// For each function that is defined, the name that it reaches which shows the range; empty if there is none.
    CLEAT_SETUP std::unordered_map<std::string_view, std::string_view> causes() {
        std::unordered_map<std::string_view, std::string_view> found;
        std::unordered_map<std::string_view, std::vector<std::size_t>> callers;
        for (std::size_t index = 0; index < items_.size(); ++index) {
            Item& whole = items_[root(index)];
            if (const Item& part = items_[index]; &part != &whole) {
                whole.names.insert(whole.names.end(), part.names.begin(), part.names.end());
                whole.has_body = whole.has_body || part.has_body;
                whole.cause = whole.cause.empty() ? part.cause : whole.cause;
            }
            for (const std::string_view name : items_[index].calls)
                callers[name].push_back(root(index));
        }
        std::unordered_set<std::string_view> declared;
        for (const Item& one : items_)
            for (const std::string_view name : one.names)
                one.has_body ? static_cast<void>(found[name]) : static_cast<void>(declared.insert(name));

        std::vector<std::pair<std::size_t, std::string_view>> work;
        for (std::size_t index = 0; index < items_.size(); ++index)
            if (root(index) == index && !items_[index].cause.empty())
                work.emplace_back(index, items_[index].cause);
        // What is declared and not defined may be anything. The program's own `work_group_sum` is what it calls.
        for (const auto& [name, items] : callers)
            if (found.count(name) == 0 ? declared.count(name) != 0 || shows_range(name) : may_overload(name))
                for (const std::size_t index : items)
                    work.emplace_back(index, name);
        for (std::vector<bool> seen(items_.size()); !work.empty();) {
            const auto [index, cause] = work.back();
            work.pop_back();
            if (seen[index])
                continue;
            seen[index] = true;
            sound = sound && !items_[index].names.empty();
            for (const std::string_view name : items_[index].names)
                if (std::exchange(found[name], cause).empty())
                    for (const std::size_t caller : callers[name])
                        work.emplace_back(caller, cause);
        }
        return found;
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    /// What stands between two ends of a declaration or a function.
    struct Item {
        std::vector<std::string_view> names{}; ///< That it may declare.
        std::unordered_set<std::string_view> calls{};
        std::string_view cause{};
        bool has_body = false;
        std::size_t merged_into;
    };

    struct State {
        std::size_t item = none;
        std::size_t braces = 0, brackets = 0;
        std::size_t attribute = none; ///< The depth of brackets outside the attribute that it is in.
        bool assigns = false;
        std::string_view previous{};
        std::vector<std::string_view> names{}; ///< Those that a bracket would now call.
    };

    struct Fork {
        State start;
        std::vector<State> ends{};
        bool started = false;
    };

    /// A fallback for one of OpenCL's own functions may stand in a branch that is not taken.
    CLEAT_SETUP static bool may_overload(std::string_view name) {
        for (const char* part :
             {"get_", "barrier", "wait_", "enqueue", "_reduce", "_scan", "_broadcast", "_shuffle", "_all", "_any",
              "_copy", "_ballot", "_elect", "_block_", "_rotate", "_pipe", "_non_uniform", "_clustered", "intel_"})
            if (name.find(part) != name.npos)
                return shows_range(name);
        return false;
    }

    CLEAT_SETUP std::size_t root(std::size_t index) {
        while (items_[index].merged_into != index)
            index = items_[index].merged_into = items_[items_[index].merged_into].merged_into;
        return index;
    }

    Item& item() { return items_[now_.item]; }

    CLEAT_SETUP void note_call(std::string_view name) {
        const bool in_attribute = now_.attribute != none;
        sound = sound && !(in_attribute && (name.find("alias") != name.npos || name.find("cleanup") != name.npos));
        if (now_.braces != 0 || now_.assigns)
            item().calls.insert(name);
        else if (!in_attribute && !name.starts_with("__builtin") &&
                 !has_word("sizeof vec_step typeof __typeof __typeof__ _Static_assert _Pragma _Alignas _Alignof "
                           "__alignof__ _Atomic void",
                           name) &&
                 parse_type(name).size == 0)
            item().names.push_back(name);
    }

    std::vector<Item> items_;
    State now_;
    std::vector<Fork> forks_;
};

} // namespace cleat::inline CLEAT_ABI::detail
