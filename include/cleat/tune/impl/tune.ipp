#pragma once

#include <cleat/core/detail/decimal.hpp>
#include <cleat/core/detail/os/console.hpp>
#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/cache/cache_note.hpp>
#include <cleat/tune/detail/variant_search.hpp>
#include <cleat/tune/profiler.hpp>
#include <cleat/tune/tune.hpp>

#include <future>
#include <thread>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// Returns the choices with each list sorted and free of duplicates. Throws for a bad name or an empty list.
CLEAT_SETUP inline std::vector<Choices> checked_choices(std::vector<Choices> all) {
    std::set<std::string> names;
    for (auto& [name, values] : all) {
        const char* const fault = !is_identifier(name) || name == "defined" ? "is no identifier"
                                  : !names.insert(name).second              ? "is given twice"
                                  : values.empty()                          ? "has an empty list of values"
                                                                            : nullptr;
        if (fault)
            fail(CL_INVALID_VALUE, {"tune: the name \"", name, "\" ", fault});
        std::sort(values.begin(), values.end());
        values.erase(std::unique(values.begin(), values.end()), values.end());
    }
    return all;
}

/// One call of `tune`.
class TuneRun {
public:
    using Work = std::function<void(const Queue&, const Variant&)>;

    CLEAT_SETUP TuneRun(const Queue& queue, const Source& source, const std::vector<Choices>& choices, const Work& work,
                        const TuneOptions& options)
        : queue_{queue}, source_{source}, choices_{checked_choices(choices)}, work_{work}, options_{options} {
        if (!work)
            fail(CL_INVALID_VALUE, {"tune: the work is an empty function"});
    }
    TuneRun(const TuneRun&) = delete;
    TuneRun& operator=(const TuneRun&) = delete;

    ~TuneRun() {
        if (shown_ != 0)
            std::fputc('\n', stderr);
    }

    CLEAT_SETUP Variant result() {
        std::optional<CacheNote> note = find_note();
        if (const std::optional<Variant> known = note ? from_cache(note->read()) : std::nullopt)
            return *known;
        Variant best = search();
        log(LogLevel::info, {title(), ": ", best.description(), " is the fastest of ", progress_.tried, " tried, at ",
                             milliseconds(best)});
        std::vector<std::int64_t> numbers{best.time_.count()};
        for (const auto& [name, value] : best.values_)
            numbers.push_back(value);
        if (note)
            note->write(numbers);
        return best;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Time = std::chrono::nanoseconds;

    /// The variants that were rejected for one kind of reason.
    struct Failures {
        const char* kind;
        std::size_t count = 0;
        std::string first{};
        cl_int code = CL_INVALID_VALUE;
    };

    [[nodiscard]] std::string title() const {
        return options_.name.empty() ? "tune" : text({"tune \"", options_.name, "\""});
    }
    static std::string milliseconds(const Variant& variant) {
        return fixed(static_cast<double>(variant.time_.count()) / 1e6, 3) + " ms";
    }
    [[nodiscard]] bool is_out_of_time() const { return Clock::now() - start_ > limit_; }
    [[nodiscard]] bool allows(const Variant& variant) const { return !options_.filter || options_.filter(variant); }

    [[nodiscard]] CLEAT_SETUP Variant variant_at(const VariantPoint& point) const {
        Variant variant;
        for (std::size_t axis = 0; axis < choices_.size(); ++axis)
            variant.values_.emplace_back(choices_[axis].name, choices_[axis].values[point[axis]]);
        return variant;
    }

    [[nodiscard]] CLEAT_SETUP Source source_of(const Variant& variant) const {
        Source source = source_;
        for (const auto& [name, value] : variant.values_)
            source.define(name, text({value}));
        return source;
    }

    [[nodiscard]] CLEAT_SETUP Program build(const Variant& variant, bool cache) const {
        return {queue_.context(), source_of(variant), BuildOptions{options_.flags, cache}};
    }

    [[nodiscard]] CLEAT_SETUP std::optional<CacheNote> find_note() const {
        if (options_.name.empty())
            return std::nullopt;
        std::string subject = title();
        for (const auto& [name, values] : choices_)
            for (const int value : values)
                append(subject, {" ", name, "=", value});
        try {
            const Variant first = variant_at(VariantPoint(choices_.size()));
            return CacheNote{input_from(queue_.context(), source_of(first), options_.flags, true),
                             Internals::state(queue_), subject};
        } catch (const BuildError&) { // the search will report the error
            return std::nullopt;
        }
    }

    /// Builds the variant that the cache holds as its time followed by its values. Returns nothing if it is unusable.
    [[nodiscard]] CLEAT_SETUP std::optional<Variant> from_cache(const std::vector<std::int64_t>& numbers) const {
        if (numbers.size() != choices_.size() + 1)
            return std::nullopt;
        Variant variant;
        for (const Choices& list : choices_) {
            const auto found = std::find(list.values.begin(), list.values.end(), numbers[variant.values_.size() + 1]);
            if (found == list.values.end())
                return std::nullopt;
            variant.values_.emplace_back(list.name, *found);
        }
        if (!allows(variant))
            return std::nullopt;
        try {
            variant.program_ = build(variant, true);
        } catch (const BuildError&) {
            return std::nullopt;
        }
        variant.time_ = Time{numbers.front()};
        log(LogLevel::info, {title(), ": ", variant.description(), " is remembered"});
        return variant;
    }

    CLEAT_SETUP Variant search() {
        std::vector<std::size_t> lengths;
        for (const Choices& list : choices_)
            lengths.push_back(list.values.size());
        VariantSearch order{lengths, [&](const VariantPoint& point) { return allows(variant_at(point)); }};
        if (order.planned() == 0)
            fail(CL_INVALID_VALUE, {title(), ": the filter allows no variant",
                                    order.is_sampled() ? " of the 65536 that were drawn from so many" : ""});
        progress_.planned = order.planned();
        limit_ = options_.time_limit.value_or(std::chrono::duration<double>{order.tries_all() ? HUGE_VAL : 60});
        queue_.finish();
        const QueueState& on = Internals::state(queue_);
        timed_ = on.options.profiling ? queue_ : Queue{on.context, on.device, {.profiling = true}};

        const std::size_t ahead =
            on.quirks.single_threaded ? 1 : std::clamp(std::thread::hardware_concurrency(), 2U, 4U);
        std::list<std::pair<Variant, std::future<Program>>> building;
        while (finalists_.empty() || !is_out_of_time()) {
            // On a CPU, builds would slow the work that is being timed, so building and timing alternate.
            const bool may_build = !on.limits.is_cpu || building.empty();
            for (std::optional<VariantPoint> point; may_build && building.size() < ahead && (point = order.next());)
                building.emplace_back(
                    variant_at(*point),
                    std::async(ahead > 1 ? std::launch::async : std::launch::deferred,
                               [this, variant = variant_at(*point)] { return build(variant, false); }));
            if (building.empty())
                break;
            for (auto& [variant, program] : building)
                if (on.limits.is_cpu)
                    program.wait();
            order.record(attempt(std::move(building.front().first), building.front().second));
            building.pop_front();
        }
        building.clear();
        if (finalists_.empty())
            fail_all();
        return pick_finalist();
    }

    /// Runs the work once, and returns the device's time.
    CLEAT_SETUP Time run(const Variant& variant) const {
        try {
            if (options_.prepare)
                options_.prepare(timed_);
        } catch (const Error& error) {
            fail(error.code(), {"prepare threw: ", without_code(error)});
        }
        queue_.finish();
        timed_.finish();
        const Profiler profiler{timed_};
        work_(timed_, variant);
        const std::vector<CommandTotal> totals = profiler.totals();
        if (totals.empty())
            fail(CL_INVALID_OPERATION, {"the work ran no command of cleat's on the queue that it was given"});
        return std::accumulate(totals.begin(), totals.end(), Time{1},
                               [](Time sum, const CommandTotal& one) { return sum + one.time; });
    }

    /// Checks and times a variant. Returns the variant's speed, or 0 if the variant is rejected.
    CLEAT_SETUP double attempt(Variant variant, std::future<Program>& program) {
        Failures* failures = &unbuilt_;
        progress_.failure.clear();
        try {
            variant.program_ = program.get();
            failures = &unlaunched_;
            Time least = run(variant);
            failures = &wrong_;
            if (options_.check && !options_.check(timed_))
                fail(CL_INVALID_VALUE, {"the check returned false"});
            failures = &unlaunched_;
            // The first run may include compilation, so even a slow variant runs twice. A fast variant runs four times.
            for (int runs = 1;
                 runs < 2 || (runs < 4 && (finalists_.empty() || 2 * least < 3 * finalists_.front().time_)); ++runs)
                least = (std::min)(least, run(variant));
            variant.time_ = least;
            const auto slower = std::find_if(finalists_.begin(), finalists_.end(),
                                             [&](const Variant& other) { return other.time_ > least; });
            finalists_.insert(slower, variant);
            finalists_.resize(std::min<std::size_t>(finalists_.size(), 5));
            progress_.best = finalists_.front();
        } catch (const Error& error) {
            progress_.failure = error.what();
            if (failures->count++ == 0)
                *failures = {failures->kind, 1, text({variant.description(), ": ", without_code(error)}), error.code()};
        }
        log(LogLevel::debug, {title(), ": ", variant.description(), ": ",
                              progress_.failure.empty() ? milliseconds(variant) : progress_.failure});
        ++progress_.tried;
        progress_.latest = variant;
        if (options_.progress)
            options_.progress(progress_);
        else
            show_progress();
        return progress_.failure.empty() ? 1 / static_cast<double>(variant.time_.count()) : 0;
    }

    CLEAT_SETUP void show_progress() {
        if (!stderr_is_terminal())
            return;
        std::string line = text({"\r", title(), ": ", progress_.tried, " of ", progress_.planned});
        if (!finalists_.empty())
            append(line, {", best ", milliseconds(progress_.best)});
        line.resize(shown_ = (std::max)(shown_, line.size()), ' ');
        print_to_stderr(line);
    }

    /// Times the variants within 25% of the best again and returns the fastest by median. The variants take turns, so
    /// that neither noise nor drift decides.
    CLEAT_SETUP Variant pick_finalist() {
        std::erase_if(finalists_,
                      [best = finalists_.front().time_](const Variant& one) { return 4 * one.time_ > 5 * best; });
        std::list<std::pair<Variant, std::vector<Time>>> left;
        for (const Variant& variant : finalists_)
            left.push_back({variant, {}});
        for (int turn = 0; turn < 7 && left.size() > 1 && (turn < 3 || !is_out_of_time()); ++turn) {
            for (auto one = left.begin(); one != left.end() && left.size() > 1;) {
                try {
                    auto& [variant, times] = *one;
                    const Time time = run(variant);
                    times.insert(std::upper_bound(times.begin(), times.end(), time), time);
                    variant.time_ = times[times.size() / 2];
                    ++one;
                } catch (const Error& error) {
                    log(LogLevel::debug, {title(), ": ", one->first.description(), ": ", error.what()});
                    one = left.erase(one);
                }
            }
        }
        return std::min_element(left.begin(), left.end(),
                                [](const auto& a, const auto& b) { return a.first.time_ < b.first.time_; })
            ->first;
    }

    [[noreturn]] CLEAT_COLD void fail_all() const {
        std::string message = text({title(), ": none of the ", progress_.tried, " variants tried works"});
        cl_int code = CL_INVALID_VALUE;
        for (const Failures* failures : {&unbuilt_, &unlaunched_, &wrong_}) {
            if (failures->count != 0) {
                append(message, {"\n", failures->count, " ", failures->kind, ", such as ", failures->first});
                code = failures->code;
            }
        }
        fail(code, {message});
    }

    const Queue& queue_;
    const Source& source_;
    std::vector<Choices> choices_;
    const Work& work_;
    const TuneOptions& options_;
    Queue timed_;
    Clock::time_point start_ = Clock::now();
    std::chrono::duration<double> limit_{};
    std::vector<Variant> finalists_; ///< The fastest variants so far, with the fastest first.
    Failures unbuilt_{"did not build"}, unlaunched_{"did not launch"}, wrong_{"failed the check"};
    TuneProgress progress_;
    std::size_t shown_ = 0; ///< The length of the progress line on the terminal.
};

} // namespace detail

CLEAT_INLINE Variant tune(const Queue& queue, const Source& source, const std::vector<Choices>& choices,
                          const std::function<void(const Queue&, const Variant&)>& work, const TuneOptions& options) {
    return detail::TuneRun{queue, source, choices, work, options}.result();
}

} // namespace cleat::inline CLEAT_ABI
