#pragma once

#include <cleat/core/detail/decimal.hpp>
#include <cleat/core/detail/os/console.hpp>
#include <cleat/program/detail/cache/cache_note.hpp>
#include <cleat/tune/detail/crash_file.hpp>
#include <cleat/tune/detail/variant_builder.hpp>
#include <cleat/tune/detail/work_timer.hpp>
#include <cleat/tune/tune.hpp>

#include <future>
#include <thread>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// One call of `tune`.
class TuneRun {
public:
    CLEAT_SETUP TuneRun(const Queue& queue, const Source& source, const std::vector<Choices>& choices,
                        const WorkTimer::Work& work, const TuneOptions& options)
        : queue_{queue}, work_{work}, options_{options}, builder_{queue.context(), source, choices, options.flags},
          crashes_{slot_about(builder_.first_input(), "crashes of " + subject())},
          note_{options.name.empty() ? BuildInput{queue.context()} : builder_.first_input(), subject()} {
        if (!work)
            fail(CL_INVALID_VALUE, {"tune: the work is an empty function"});
        if (options.check && !options.prepare)
            fail(CL_INVALID_VALUE,
                 {title(), ": a check needs a prepare that resets the output, or a variant could pass "
                           "on what the variant before it wrote"});
    }
    TuneRun(const TuneRun&) = delete;
    TuneRun& operator=(const TuneRun&) = delete;

    ~TuneRun() {
        if (shown_ != 0)
            std::fputc('\n', stderr);
    }

    CLEAT_SETUP Variant result() {
        VariantSearch order = plan();
        if (const std::optional<Variant> known = remembered(note_.get(winner_key(order))))
            return *known;
        crashes_.begin_search();
        Variant best = search(order);
        log(LogLevel::info, {title(), ": ", best.description(), " is the fastest of ", progress_.tried, " tried, at ",
                             milliseconds(best)});
        const bool is_whole = progress_.tried == progress_.planned;
        std::vector<std::int64_t> numbers{is_whole ? INT64_MAX : limit_in_milliseconds(), best.time_.count()};
        for (const auto& [name, value] : best.values_)
            numbers.push_back(value);
        note_.set(winner_key(order), numbers);
        note_.save();
        note_.evict();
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

    /// A variant that is next in the search.
    struct Candidate {
        Variant variant;
        std::future<Program> program{}; ///< Has no state if the variant is passed over without a build.
        double speed = 0;               ///< For a variant that is passed over, what an earlier search measured.
    };

    [[nodiscard]] std::string title() const {
        return options_.name.empty() ? "tune" : text({"tune \"", options_.name, "\""});
    }
    static std::string milliseconds(const Variant& variant) {
        return fixed(static_cast<double>(variant.time_.count()) / 1e6, 3) + " ms";
    }
    [[nodiscard]] bool is_out_of_time() const { return Clock::now() - start_ > limit_; }
    [[nodiscard]] std::int64_t limit_in_milliseconds() const {
        return std::llround(std::clamp(1000 * limit_.count(), 0.0, 1e18));
    }
    [[nodiscard]] bool allows(const Variant& variant) const { return !options_.filter || options_.filter(variant); }

    /// What tells this search from others of the same source, in the disk cache.
    [[nodiscard]] CLEAT_SETUP std::string subject() const {
        std::string out = text({title(), " on ", device_label(Internals::state(queue_))});
        for (const Choices& list : builder_.choices())
            for (const int value : list.values)
                append(out, {" ", list.name, "=", value});
        return out;
    }

    CLEAT_SETUP VariantSearch plan() {
        std::vector<std::size_t> lengths;
        for (const Choices& list : builder_.choices())
            lengths.push_back(list.values.size());
        VariantSearch order{lengths, [this](const VariantPoint& point) { return allows(builder_.variant_at(point)); }};
        if (order.planned() == 0)
            fail(CL_INVALID_VALUE, {title(), ": the filter allows no variant",
                                    order.is_sampled() ? " of the 65536 that were drawn from so many" : ""});
        progress_.planned = order.planned();
        limit_ = options_.time_limit.value_or(std::chrono::duration<double>{order.tries_all() ? HUGE_VAL : 60});
        return order;
    }

    /// A winner counts only for a search that may try the same variants.
    [[nodiscard]] CLEAT_SETUP std::string winner_key(const VariantSearch& order) const {
        return text({"winner among ", order.fingerprint(), " without ", checksum(crashes_.lines())});
    }

    /// Builds and checks the winner of an earlier search. The numbers are the time limit that cut that search short,
    /// the winner's time, and its values. Returns nothing if the winner is unusable, or if this call may search for
    /// longer.
    [[nodiscard]] CLEAT_SETUP std::optional<Variant> remembered(const std::vector<std::int64_t>& numbers) const {
        if (numbers.size() < 2 || numbers[0] < limit_in_milliseconds())
            return std::nullopt;
        std::optional<Variant> winner = builder_.variant_with(std::span{numbers}.subspan(2));
        if (!winner || !allows(*winner))
            return std::nullopt;
        Variant& variant = *winner;
        try {
            variant.program_ = builder_.build(variant, true);
            if (options_.check) {
                const WorkTimer timer{queue_, options_.prepare, work_};
                timer.run(variant);
                check(timer);
            }
        } catch (const Error& error) {
            log(LogLevel::info, {title(), ": ", variant.description(), " is remembered, but fails: ", error.what()});
            return std::nullopt;
        }
        variant.time_ = Time{numbers[1]};
        log(LogLevel::info, {title(), ": ", variant.description(), " is remembered"});
        return winner;
    }

    void check(const WorkTimer& timer) const {
        if (options_.check && !options_.check(timer.timed()))
            fail(CL_INVALID_VALUE, {"the check returned false"});
    }

    CLEAT_SETUP Variant search(VariantSearch& order) {
        const WorkTimer timer{queue_, options_.prepare, work_};
        const QueueState& on = Internals::state(queue_);
        // After a crash the variants are built one at a time, which shows the variant that crashes a compiler.
        const std::size_t ahead = on.quirks.single_threaded || crashes_.has_crashes()
                                      ? 1
                                      : std::clamp(std::thread::hardware_concurrency(), 2U, 4U);
        std::list<Candidate> next;
        while (finalists_.empty() || !is_out_of_time()) {
            // On a CPU, builds would slow the work that is being timed, so building and timing alternate.
            const bool may_build = !on.limits.is_cpu || next.empty();
            for (std::optional<VariantPoint> point; may_build && next.size() < ahead && (point = order.next());)
                next.push_back(
                    start(builder_.variant_at(*point), ahead > 1 ? std::launch::async : std::launch::deferred));
            if (next.empty())
                break;
            for (const Candidate& one : next)
                if (ahead > 1 && one.program.valid() && (on.limits.is_cpu || &one == &next.front()))
                    one.program.wait();
            Candidate& now = next.front();
            if (now.program.valid())
                attempt(now, timer);
            else
                pass_over(now.variant);
            order.record(now.speed);
            report(now.variant);
            next.pop_front();
        }
        next.clear();
        if (finalists_.empty())
            fail_all();
        return pick_finalist(timer);
    }

    [[nodiscard]] bool is_clearly_slow(Time time) const {
        return !finalists_.empty() && time / 3 >= finalists_.front().time_ / 2;
    }

    /// Starts the variant's build, unless the variant has crashed or was clearly slow in an earlier search.
    [[nodiscard]] CLEAT_SETUP Candidate start(const Variant& variant, std::launch policy) const {
        if (crashes_.lists(variant.description()))
            return {variant};
        const std::vector<std::int64_t> earlier = note_.get(variant.description());
        if (!earlier.empty() && is_clearly_slow(Time{earlier[0]}))
            return {variant, {}, 1 / static_cast<double>(earlier[0])};
        return {variant, std::async(policy, [this, variant] { return builder_.build(variant, false); })};
    }

    CLEAT_SETUP void pass_over(const Variant& variant) {
        progress_.failure = "it was clearly slower in an earlier search";
        if (!crashes_.lists(variant.description()))
            return;
        reject(variant, crashed_, CL_INVALID_VALUE,
               text({"an earlier run crashed or was stopped while it tried this variant. To try it again, delete ",
                     crashes_.path()}));
        const std::string line = text({title(), " passes over ", variant.description(), ": ", progress_.failure});
        log(LogLevel::warn, {line});
        if (!options_.progress && stderr_is_terminal() && !logs_to_stderr(LogLevel::warn))
            print_to_stderr(text({"\r", line, "\n"}));
    }

    CLEAT_SETUP void reject(const Variant& variant, Failures& failures, cl_int code, std::string_view reason) {
        progress_.failure = reason;
        if (failures.count++ == 0)
            failures = {failures.kind, 1, text({variant.description(), ": ", reason}), code};
    }

    /// Checks and times a variant, and sets its speed unless it is rejected.
    CLEAT_SETUP void attempt(Candidate& candidate, const WorkTimer& timer) {
        Variant& variant = candidate.variant;
        Failures* failures = &unbuilt_;
        progress_.failure.clear();
        log(LogLevel::debug, {title(), ": tries ", variant.description()});
        crashes_.begin_variant(variant.description());
        try {
            variant.program_ = candidate.program.get();
            failures = &unlaunched_;
            Time least = timer.run(variant);
            failures = &wrong_;
            check(timer);
            failures = &unlaunched_;
            // The first run may include compilation, so even a slow variant runs twice. A fast variant runs four times.
            for (int runs = 1; runs < 2 || (runs < 4 && !is_clearly_slow(least)); ++runs)
                least = (std::min)(least, timer.run(variant));
            variant.time_ = least;
            candidate.speed = 1 / static_cast<double>(least.count());
            const auto slower = std::find_if(finalists_.begin(), finalists_.end(),
                                             [&](const Variant& other) { return other.time_ > least; });
            finalists_.insert(slower, variant);
            finalists_.resize(std::min<std::size_t>(finalists_.size(), 5));
            progress_.best = finalists_.front();
            note_.set(variant.description(), {least.count()});
            note_.save();
        } catch (const Error& error) {
            if (std::string_view{error.what()}.find(NameUse::redefined) != std::string_view::npos)
                throw;
            if (failures != &unbuilt_ && !timer.recover()) {
                crashes_.add(variant.description());
                fail(error.code(), {title(), ": the device runs no more commands since ", variant.description(),
                                    " failed: ", without_code(error)});
            }
            reject(variant, *failures, error.code(), without_code(error));
            progress_.failure = error.what();
        }
        crashes_.end_variant();
    }

    CLEAT_SETUP void report(const Variant& variant) {
        log(LogLevel::debug, {title(), ": ", variant.description(), ": ",
                              progress_.failure.empty() ? milliseconds(variant) : progress_.failure});
        ++progress_.tried;
        progress_.latest = variant;
        if (options_.progress)
            options_.progress(progress_);
        else
            show_progress();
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
    CLEAT_SETUP Variant pick_finalist(const WorkTimer& timer) {
        std::erase_if(finalists_,
                      [best = finalists_.front().time_](const Variant& one) { return 4 * one.time_ > 5 * best; });
        std::list<std::pair<Variant, std::vector<Time>>> left;
        for (const Variant& variant : finalists_)
            left.push_back({variant, {}});
        for (int turn = 0; turn < 7 && left.size() > 1 && (turn < 3 || !is_out_of_time()); ++turn) {
            for (auto one = left.begin(); one != left.end() && left.size() > 1;) {
                try {
                    auto& [variant, times] = *one;
                    const Time time = timer.run(variant);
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
        for (const Failures* failures : {&crashed_, &unbuilt_, &unlaunched_, &wrong_}) {
            if (failures->count != 0) {
                append(message, {"\n", failures->count, " ", failures->kind, ", such as ", failures->first});
                code = failures->code;
            }
        }
        fail(code, {message});
    }

    const Queue& queue_;
    const WorkTimer::Work& work_;
    const TuneOptions& options_;
    VariantBuilder builder_;
    CrashFile crashes_;
    CacheNote note_; ///< Holds the variants' times and the winners. It is off for a call with no name.
    Clock::time_point start_ = Clock::now();
    std::chrono::duration<double> limit_{};
    std::vector<Variant> finalists_; ///< The fastest variants so far, with the fastest first.
    Failures crashed_{"did not end in an earlier run"}, unbuilt_{"did not build"}, unlaunched_{"did not launch"},
        wrong_{"failed the check"};
    TuneProgress progress_;
    std::size_t shown_ = 0; ///< The length of the progress line on the terminal.
};

} // namespace detail

CLEAT_INLINE Variant tune(const Queue& queue, const Source& source, const std::vector<Choices>& choices,
                          const std::function<void(const Queue&, const Variant&)>& work, const TuneOptions& options) {
    return detail::TuneRun{queue, source, choices, work, options}.result();
}

} // namespace cleat::inline CLEAT_ABI
