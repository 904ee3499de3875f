/// \file
/// One call of an algorithm.
#pragma once

#include <cleat/algorithm/bad_index.hpp>
#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/index_report.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class AlgorithmPrograms;
struct AlgorithmProgram;

/// One program of a call, with its arguments and its commands.
struct Stage {
    explicit Stage(Recipe&& given) : recipe{std::move(given)} {}

    Recipe recipe;
    std::optional<Plan> plan;
    std::shared_ptr<const AlgorithmProgram> program;
    std::vector<std::shared_ptr<BufferState>> large_values;
    bool reports = false;
    cl_uint first_check = 0;
};

/// One call of an algorithm. The algorithm adds one or more recipes, and then runs the job as one command. Nothing is
/// enqueued before all the recipes have been checked and built.
class Job {
public:
    Job(const char* algorithm, AnyQueue on, BadIndex on_bad = BadIndex::report);

    [[nodiscard]] const char* name() const { return algorithm_; }
    [[nodiscard]] const AlgorithmConfig& config() const { return config_; }
    [[nodiscard]] Recipe recipe(Family family, std::size_t count) const { return {algorithm_, config_, family, count}; }

    /// Returns `count` elements of scratch memory.
    [[nodiscard]] Operand temporary(ScratchUse use, const ElementType& element, std::size_t count);
    /// Returns the range of one element to which kernels write the result. `access` says whether they read it too.
    [[nodiscard]] const Operand& result(const Result& result, Access access = Access::write_only);
    /// Returns the range to which kernels write a result that is an integer of at most `highest`.
    [[nodiscard]] const Operand& count_result(const Result& result, std::size_t highest,
                                              Access access = Access::write_only);
    /// Makes the call fail if its `count_result`, which goes to the host, is more than the elements of `out`.
    void check_room(const Operand& out) { limited_ = &out; }

    /// Checks a recipe's ranges, calls `make_plan(Plan&)`, and builds or finds the program. If the device then turns
    /// out to need smaller work-groups, `make_plan` is called again.
    template <std::invocable<Plan&> MakePlan>
    void add(Recipe&& recipe, const MakePlan& make_plan) {
        Stage& stage = add_stage(std::move(recipe));
        for (std::size_t max_group = config_.max_group; !stage.program; max_group = find_program(stage))
            make_plan(new_plan(stage, max_group));
    }

    /// Enqueues the commands, and reads back the result if the host is to receive it. Returns the call's event, which
    /// is empty in the plain form.
    Event run();

private:
    /// Returns a slot that this call's kernels may write, or else null.
    [[nodiscard]] std::shared_ptr<HostSlot> direct_slot() const;
    Event enqueue_all();
    /// To call if the job throws. Frees its slots on the host once the kernels that it has enqueued have ended.
    void free_slots_later() const;
    Stage& add_stage(Recipe&& recipe);
    Plan& new_plan(Stage& stage, std::size_t max_group);
    /// Sets the stage's program, unless its kernels need smaller work-groups. Returns the size that they allow.
    std::size_t find_program(Stage& stage);

    /// Brings the device's copy of each `Array` up to date, and returns the events that the kernels depend on.
    std::vector<Event> acquire_arrays(std::vector<ArrayUse>& uses) const;
    void enqueue(const Stage& stage, const Step& step);
    /// Blocks until the result that goes to the host is there.
    void fetch_result() const;
    /// Enqueues the read of the result that goes to the host, after `done`. Returns the call's event, which
    /// also throws what the verdict `on_indices` finds.
    Event read_result(const Event& done, const Verdict& on_indices) const;
    /// Makes the verdict a pending error of the queue. If the user receives an event, that event throws the failure
    /// too.
    void add_verdict(Verdict verdict, const Event& given) const;

    const char* algorithm_;
    AnyQueue on_;
    BadIndex on_bad_;
    QueueState& queue_;
    AlgorithmPrograms& programs_;
    const AlgorithmConfig& config_;
    Scratch scratch_;
    std::list<Stage> stages_;
    IndexReporter reporter_;
    std::shared_ptr<BufferState> placeholder_; ///< Set if a kernel would otherwise get a null buffer.
    const Operand* limited_ = nullptr;         ///< The output that may be too short for the result.
    const Result* to_host_ = nullptr;
    Operand fetched_;                       ///< The scratch memory from which the host's result is read.
    std::shared_ptr<HostSlot> result_slot_; ///< Set if that memory is the host's.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/job.ipp>
#endif
