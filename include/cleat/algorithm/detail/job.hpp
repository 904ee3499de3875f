/// \file
/// One call of an algorithm: it says what its kernels need, starts, launches them, and finishes.
#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/operation_for.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class AlgorithmPrograms;
struct AlgorithmProgram;

/// What one kernel takes after the parameters that all have: a number of the type `INDEX`, or scratch memory.
struct Extra {
    Extra(std::size_t value) noexcept : number{value} {}
    Extra(const std::shared_ptr<BufferState>& buffer) noexcept
        : is_memory{true}, memory{buffer ? buffer->handle.get() : nullptr} {}

    bool is_memory = false;
    cl_mem memory = nullptr;
    std::size_t number = 0;
};

/// What `CLEAT_CHECK` demands of a range of indices or offsets.
struct IndexRule {
    const Operand* indices = nullptr;
    std::size_t end = 0; ///< Each is below this.
    bool rises = false;
};

/// Throws for the first index that breaks the rule, as a checked launch does.
void check_indices(const char* algorithm, const Queue& queue, const IndexRule& rule);

/// It refers to all that it is given, which must outlive it.
class Job {
public:
    /// Kernels see `count` as `n`.
    Job(const char* algorithm, Form on, Family family, std::size_t count);

    [[nodiscard]] const char* name() const { return recipe_.algorithm; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const Tuning& tuning() const { return tuning_; }
    /// The widest integer of the devices.
    [[nodiscard]] ElementType offset_type() const { return unsigned_element(tuning_.has_int64 ? 8 : 4); }

    /// With `as`, kernels take the elements for that type.
    void range(const char* name, const Operand& operand, Access use, Walk walk = Walk::anywhere, ElementType as = {});
    void demand(const IndexRule& rule) { index_rule_ = rule; }
    /// A range of one element.
    void result(const char* name, const Result& result);
    /// The same for an integer that is at most `count()`, as the range `result`.
    void count_result(const Result& result);
    /// With no bytes, it is all zeros. A job has at most one such.
    void value(const char* name, const ElementType& element, const void* bytes);
    void number(const char* name, std::size_t value) { recipe_.values.add({.name = name, .number = value}); }
    void function(const Function& function) { recipe_.functions.add(function); }
    /// Also makes its type V.
    void operation(const AnyOperation& operation, const ElementType& type);
    /// Makes the element V.
    void holds(const ElementType& element);
    /// Leaves room in tiles for something of that size.
    void holds_bytes(std::size_t size) { recipe_.largest = (std::max)(recipe_.largest, size); }
    /// For a V that the texts declare.
    void sums_bytes(std::size_t size) { recipe_.summed = size; }
    void set_family(Family family) { recipe_.family = family; }
    void define(const char* name, std::size_t value = 1) { recipe_.switches.add({name, value}); }
    void texts(std::initializer_list<std::string_view> constants);

    /// Asks for a single pass, which only some devices and sums allow.
    void chain(bool wanted);

    /// Checks the ranges, and builds or finds the program. No more can be declared afterwards.
    const Shape& start();

    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] const Chunks& chunks() const { return chunks_; }
    [[nodiscard]] std::size_t index_bytes() const { return recipe_.wide ? 8 : 4; }
    /// Null for no bytes.
    [[nodiscard]] std::shared_ptr<BufferState> scratch(ScratchUse use, std::size_t bytes);
    /// Room for so many sums of a chunk.
    [[nodiscard]] std::shared_ptr<BufferState> sums(std::size_t count);

    /// Whether it got its single pass.
    [[nodiscard]] bool is_chained() const { return chained_ && shape_->group > 1; }
    /// The board and the stamp for a chain of so many groups.
    [[nodiscard]] std::pair<std::shared_ptr<BufferState>, cl_uint> board(std::size_t groups);

    void launch(std::string_view step, std::size_t groups, std::initializer_list<Extra> extras);
    void copy(const Region& from, const Region& to) const;
    void clear(const Region& region) const;

    /// Fetches any result for the host. The event is empty in the plain form.
    Event finish();

private:
    struct Arguments;

    /// Makes the device's copy of each `Array` current, and returns what must be waited for.
    std::vector<Event> acquire_arrays();

    Form on_;
    const QueueState& queue_;
    AlgorithmPrograms& programs_;
    const Tuning& tuning_;
    std::size_t count_;
    Recipe recipe_;
    cl_uint aligned_ = 1;
    const AlgorithmProgram* program_ = nullptr;
    const Shape* shape_ = nullptr;
    Chunks chunks_;
    bool chained_ = false;
    IndexRule index_rule_;
    const Result* to_host_ = nullptr;
    Operand fetched_; ///< Where kernels leave that.
    std::vector<std::shared_ptr<BufferState>> large_values_;
    std::string zeros_;
    Scratch scratch_;
    std::vector<ArrayUse> arrays_;
    std::optional<Async> async_; ///< The caller's, with the events of the arrays.
    std::optional<SequenceScope> scope_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/index_check.ipp>
#include <cleat/algorithm/impl/job.ipp>
#endif
