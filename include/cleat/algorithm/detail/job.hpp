/// \file
/// One call of an algorithm.
#pragma once

#include <cleat/algorithm/bad_index.hpp>
#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/algorithm/operation_for.hpp>
#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class AlgorithmPrograms;
struct AlgorithmProgram;

/// An argument of one kernel, after the arguments that all the job's kernels share. It is a number of the type `INDEX`,
/// or scratch memory.
struct ExtraArgument {
    ExtraArgument(std::size_t value) noexcept : number{value} {}
    ExtraArgument(const std::shared_ptr<BufferState>& buffer) noexcept
        : is_memory{true}, memory{buffer ? buffer->handle.get() : nullptr} {}

    bool is_memory = false;
    cl_mem memory = nullptr;
    std::size_t number = 0;
};

/// What makes a range of indices or offsets valid.
struct IndexRule {
    const Operand* indices = nullptr;
    std::size_t size = 0;     ///< The number of elements that the indices refer to.
    bool are_offsets = false; ///< An offset may equal `size`, and must not be less than the offset before it.
};

/// One call of an algorithm. The algorithm declares what its kernels need, calls `start`, launches the kernels and
/// calls `finish`. The job keeps references to everything that it is given, so those objects must outlive the job.
class Job {
public:
    /// Kernels see `count` as `n`.
    Job(const char* algorithm, AnyQueue on, Family family, std::size_t count);

    [[nodiscard]] const char* name() const { return spec_.algorithm; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const AlgorithmConfig& config() const { return config_; }
    /// Returns the widest unsigned integer type that all devices of the context have.
    [[nodiscard]] ElementType offset_type() const { return unsigned_element(config_.has_int64 ? 8 : 4); }

    /// Declares a range that kernels see as `name`. If `as` is given, kernels treat the elements as that type, and
    /// `CLEAT_CHECK` does not look for NaNs in the range.
    void range(const char* name, const Operand& operand, Access use, AccessPattern pattern = AccessPattern::anywhere,
               ElementType as = {});
    /// Gives the kernels the macro REPORT, for an index that breaks the rule. kernels/report.hpp describes the macro.
    void check_indices(const IndexRule& rule, BadIndex on_bad);
    /// Makes the call fail if its `count_result`, which goes to the host, is more than the elements of `out`.
    void check_room(const Operand& out) { limited_ = &out; }
    /// Declares the range of one element to which kernels write the result.
    void result(const char* name, const Result& result);
    /// Declares a result named `result` that is an integer of at most `count()`.
    void count_result(const Result& result);
    /// Declares a value that kernels see as `name`. Null `bytes` give all zeros, which only one value of a job may use.
    void value(const char* name, const ElementType& element, const void* bytes);
    /// Declares a value of the type `INDEX`.
    void number(const char* name, std::size_t value) { spec_.values.add({.name = name, .number = value}); }
    void function(const Function& function) { spec_.functions.add(function); }
    /// Declares the operation that combines values, and makes `type` the kernels' type V.
    void operation(const AnyOperation& operation, const ElementType& type);
    /// Makes `element` the kernels' type V, in which they compute.
    void set_sum_type(const ElementType& element);
    /// Makes the tiles small enough to hold elements of `size` bytes.
    void fit_in_tiles(std::size_t size) { spec_.largest = (std::max)(spec_.largest, size); }
    /// Sets the size of V, for kernel sources that declare V themselves.
    void set_sum_size(std::size_t size) { spec_.summed = size; }
    void set_family(Family family) { spec_.family = family; }
    void define(const char* name, std::size_t value = 1) { spec_.macros.add({name, value}); }
    /// Appends kernel sources to the program. They must be constants, because their addresses identify the program.
    void add_sources(std::initializer_list<std::string_view> constants);

    /// Requests a chain: a single pass in which work-groups wait for earlier groups. Only some devices allow a chain,
    /// and only for small sums.
    void request_chain(bool wanted);

    /// Checks the ranges, and builds or finds the program. Nothing may be declared afterwards.
    const Shape& start();

    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] const Chunks& chunks() const { return chunks_; }
    [[nodiscard]] std::size_t index_bytes() const { return spec_.wide ? 8 : 4; }
    /// Returns at least `bytes` bytes of scratch memory, or null if `bytes` is 0.
    [[nodiscard]] std::shared_ptr<BufferState> scratch(ScratchUse use, std::size_t bytes);
    /// Returns scratch memory for the sums of `count` chunks.
    [[nodiscard]] std::shared_ptr<BufferState> sums(std::size_t count);

    /// Returns whether the job runs as a chain.
    [[nodiscard]] bool is_chained() const { return chained_ && shape_->group > 1; }
    /// Returns the board and the stamp for a chain of `groups` work-groups. kernels/chain.hpp explains both.
    [[nodiscard]] std::pair<std::shared_ptr<BufferState>, cl_uint> board(std::size_t groups);

    void launch(std::string_view step, std::size_t groups, std::initializer_list<ExtraArgument> extras);
    void copy(const Region& from, const Region& to) const;
    void clear(const Region& region) const;

    /// Reads back the result if the host is to receive it. Returns the call's event, which is empty in the plain form.
    Event finish();

private:
    struct Arguments;

    /// Brings the device's copy of each `Array` up to date, and returns the events that the kernels depend on.
    std::vector<Event> acquire_arrays();
    /// Enqueues a read of what the kernels have reported, which does not block, and returns the verdict on the report.
    [[nodiscard]] Verdict read_report() const;
    /// Enqueues the read of the result that goes to the host, after `done`. Returns the call's event.
    Event read_result(const Event& done) const;
    /// Makes the verdict a pending error of the queue. If the user receives an event, that event throws the failure
    /// too.
    void add_verdict(Verdict verdict, const Event& given) const;

    AnyQueue on_;
    QueueState& queue_;
    AlgorithmPrograms& programs_;
    const AlgorithmConfig& config_;
    std::size_t count_;
    AlgorithmSpec spec_;
    cl_uint aligned_ = 1;
    std::shared_ptr<const AlgorithmProgram> program_;
    const Shape* shape_ = nullptr;
    Chunks chunks_;
    bool chained_ = false;
    IndexRule index_rule_;
    Operand report_; ///< The scratch memory in which kernels report a bad index.
    cl_uint report_stamp_ = 0;
    std::shared_ptr<void> host_report_;        ///< Null unless bad indices are reported.
    const Operand* limited_ = nullptr;         ///< The output that may be too short for the result.
    std::shared_ptr<BufferState> placeholder_; ///< Replaces a null buffer, on which some drivers crash.
    const Result* to_host_ = nullptr;
    Operand fetched_; ///< The scratch memory from which the host's result is read.
    std::vector<std::shared_ptr<BufferState>> large_values_;
    std::string zeros_;
    Scratch scratch_;
    std::vector<ArrayUse> arrays_;
    std::optional<Async> async_; ///< The caller's `Async`, extended by the events of the arrays.
    std::optional<SequenceScope> sequence_;
    std::optional<ExclusiveScope> scope_; ///< Held from `start` to `finish`.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/index_check.ipp>
#include <cleat/algorithm/impl/job.ipp>
#endif
