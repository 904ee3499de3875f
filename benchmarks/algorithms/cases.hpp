// What is timed, and on what data. This needs neither OpenCL nor CUDA.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

using Bytes = std::vector<unsigned char>;

/// The sweep runs six calls on uniform data of every type and size. The real data is skewed, or has runs or segments.
enum class Group { sweep, other_calls, real_data, composed_calls, expressions };

struct Case {
    std::string work; ///< The algorithm's name. Any text after a space only selects the data.
    std::string type = "uint";
    std::size_t n = 0;
    Group group = Group::other_calls;

    [[nodiscard]] std::string call() const { return work.substr(0, work.find(' ')); }
    [[nodiscard]] bool has(const char* words) const { return work.find(words) != work.npos; }
    /// Returns the number that ends `work`, such as a length of segments or a number of bins, or else `otherwise`.
    [[nodiscard]] std::size_t number(std::size_t otherwise = 0) const;
    /// Whether the call is one of the sweep's six, which run on any type.
    [[nodiscard]] bool is_typed() const;
    [[nodiscard]] std::string name() const;
};

std::vector<Case> all_cases();

/// Libraries have the inputs as `a` and `b`, and two outputs of n elements.
struct Data {
    Bytes a, b;
    Bytes starts{};        ///< Where each row of a sparse matrix starts. `a` then holds its values and `b` its columns.
    bool in_place = false; ///< Before each run, the outputs become copies of the inputs.
    bool comparable = true; ///< All libraries must give the same result.
};

Data data_for(const Case& one);

/// One library's way to do a case.
struct Trial {
    std::string library;
    std::function<void()> prepare{};    ///< Not timed.
    std::function<std::size_t()> run{}; ///< Blocks, and returns any count or index. Empty where the library has none.
    std::function<Bytes()> first_output{}; ///< Empty if the library does other work, whose result is not compared.
};

/// Commands by their name, whether or not they return something.
struct Choice {
    std::string wanted;
    std::function<std::size_t()> chosen{};

    template <class Commands>
    void operator()(const char* call, Commands commands) {
        if (call != wanted)
            return;
        if constexpr (std::is_void_v<decltype(commands())>)
            chosen = [commands]() mutable { return commands(), std::size_t{0}; };
        else
            chosen = [commands]() mutable { return static_cast<std::size_t>(commands()); };
    }
};

/// Calls `use(T{})` for the case's type.
template <class Use>
auto with_type(const Case& one, const Use& use) {
    return one.type == "uchar"   ? use(std::uint8_t{})
           : one.type == "uint"  ? use(std::uint32_t{})
           : one.type == "float" ? use(float{})
                                 : use(double{});
}

/// The element of a case of the type "record", which is sorted by its key.
struct Record {
    std::uint32_t key;
    std::uint32_t rest[7];
};

/// Returns the logarithm of a positive number to one place, as an output in which rounding errors do not show.
inline Bytes rounded_magnitude(float value) { return {static_cast<unsigned char>(std::lround(10 * std::log(value)))}; }

/// What `find_if` looks for. It is at three quarters of the input.
inline constexpr std::uint32_t needle = 0;

/// CUB's, or else Thrust's, on CUDA's first device.
Trial cuda_trial(const Case& one, const Data& data);
Trial cuda_composed_trial(const Case& one, const Data& data);
Trial cuda_expression_trial(const Case& one, const Data& data);
std::string cuda_description();
