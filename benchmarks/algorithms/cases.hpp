// What is timed, and on what data. This needs neither OpenCL nor CUDA.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

using Bytes = std::vector<unsigned char>;

struct Case {
    std::string work; ///< The algorithm's name. Any text after a space only selects the data.
    std::string type = "uint";
    std::size_t n = 0;
    bool in_sweep = false;

    [[nodiscard]] std::string call() const { return work.substr(0, work.find(' ')); }
    [[nodiscard]] std::string name() const;
};

std::vector<Case> all_cases();

/// Libraries have the inputs as `a` and `b`, and two outputs of n elements.
struct Data {
    Bytes a, b;
    bool in_place = false;  ///< Before each run, the outputs become copies of the inputs.
    bool comparable = true; ///< All libraries must give the same result.
};

Data data_for(const Case& one);

/// One library's way to do a case.
struct Trial {
    std::string library;
    std::function<void()> prepare{};    ///< Not timed.
    std::function<std::size_t()> run{}; ///< Blocks, and returns any count or index. Empty where the library has none.
    std::function<Bytes()> first_output{};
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

/// What `find_if` looks for. It is at three quarters of the input.
inline constexpr std::uint32_t needle = 0;

/// CUB's, or else Thrust's, on CUDA's first device.
Trial cuda_trial(const Case& one, const Data& data);
std::string cuda_description();
