// The model on the host: which values a list of commands may have left. It calls nothing of cleat.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace model {

/// Sets `x[i]` to `a * x[i] + b + slope * i` for `count` elements from `first`. Every launch, fill and write
/// of the test has this form.
struct Effect {
    unsigned a = 1;
    unsigned b = 0;
    unsigned slope = 0;
    std::size_t first = 0;
    std::size_t count = static_cast<std::size_t>(-1);

    [[nodiscard]] unsigned operator()(unsigned old, std::size_t i) const {
        return i >= first && i - first < count ? a * old + b + slope * static_cast<unsigned>(i) : old;
    }
};

/// What cleat has told the program about a command.
enum class Fate { ran, cancelled, unknown };

struct Step {
    std::string name;
    Effect effect;
    Fate fate = Fate::ran;
};

/// Every element is 1 before the first step.
inline constexpr unsigned initial_value = 1;

/// Whether the steps, each whole and in their order, leave `seen` at the elements from `first`, for some choice of the
/// steps whose fate is unknown. Of a long range it compares a sample, with hundreds of elements in each MiB.
inline bool explains(const std::vector<Step>& steps, const std::vector<unsigned>& seen, std::size_t first) {
    const std::size_t stride = seen.size() > 1 << 16 ? 1009 : 1;
    const auto matches = [&](const std::vector<Effect>& effects) {
        for (std::size_t end = seen.size(); end != 0; end -= end < stride ? end : stride) {
            unsigned value = initial_value;
            for (const Effect& effect : effects)
                value = effect(value, first + end - 1);
            if (value != seen[end - 1])
                return false;
        }
        return true;
    };
    unsigned choices = 1;
    for (const Step& step : steps)
        choices *= step.fate == Fate::unknown ? 2 : 1;
    for (unsigned choice = 0; choice < choices; ++choice) {
        std::vector<Effect> effects;
        unsigned bits = choice;
        for (const Step& step : steps) {
            if (step.fate == Fate::ran || (step.fate == Fate::unknown && bits % 2 == 0))
                effects.push_back(step.effect);
            bits /= step.fate == Fate::unknown ? 2 : 1;
        }
        if (matches(effects))
            return true;
    }
    return false;
}

/// Like `explains`, but each element may have a choice of its own, as a step that was reported as failed may have run
/// in part.
inline bool explains_each(const std::vector<Step>& steps, const std::vector<unsigned>& seen, std::size_t first) {
    const std::size_t stride = seen.size() > 1 << 16 ? 1009 : 1;
    for (std::size_t at = 0; at < seen.size(); at += stride)
        if (!explains(steps, {seen[at]}, first + at))
            return false;
    return true;
}

inline std::string describe(const std::vector<Step>& steps) {
    constexpr const char* fates[] = {"ran", "was cancelled", "may have run"};
    std::string text;
    for (const Step& step : steps)
        text += "\n  " + step.name + " (" + std::to_string(step.effect.a) + " x + " + std::to_string(step.effect.b) +
                ") " + fates[static_cast<int>(step.fate)];
    return text;
}

} // namespace model
