/// \file
/// The launches of `merge` and of the merge sort.
#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/merge.hpp>
#include <cleat/algorithm/detail/kernels/merge_gpu.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class MergeLauncher {
public:
    /// Starts a job whose order and ranges are declared. `sorted` is the range to sort, or null for a plain merge.
    MergeLauncher(Job& job, const Operand* sorted, const Operand* values, bool segmented) : job_{job} {
        job.define("SORTS", sorted != nullptr);
        job.define("SEGMENTS", segmented);
        job.define("SPLITS_AT_ONCE", job.config().splits_at_once);
        job.request_chain(sorted && job.config().strategy == Strategy::nvidia);
        job.add_sources({merge_source, merge_gpu_source});
        const Shape& shape = job.start();
        tiles_ = divide_up(job.count(), shape.tile());
        searched_ = tiles_ > (shape.group == 1 ? 1 : job.config().splits_at_once);
        fused_ = job.is_chained() && !searched_ && tiles_ > 1;
        constexpr std::size_t flags = 10 * sizeof(cl_uint);
        const std::size_t edges = segmented ? (job.count() / 32 + 1) * sizeof(cl_uint) : 0;
        const std::size_t bytes = flags + 3 * (tiles_ + 1) * job.index_bytes() + edges;
        if (searched_ || segmented || fused_)
            table_ = job.scratch(ScratchUse::table, bytes);
        if (searched_ || segmented)
            job.clear({table_, 0, segmented ? bytes : flags, sizeof(cl_uint)});
        if (sorted && (tiles_ > 1 || shape.group == 1)) {
            spare_keys_ = job.scratch(ScratchUse::keys, sorted->size_bytes());
            spare_values_ = job.scratch(ScratchUse::values, values ? values->size_bytes() : 0);
        }
    }

    void launch(std::string_view step, std::size_t groups, std::size_t pass) const {
        job_.launch(step, groups, {table_, spare_keys_, spare_values_, pass});
    }

    void merge(std::size_t pass, std::size_t passes = 1) const {
        launch("split", searched_ ? divide_up(tiles_, job_.config().splits_at_once) : 0, pass);
        job_.launch("merge_tiles", passes * tiles_, {table_, spare_keys_, spare_values_, pass, searched_ ? 1U : 0U});
    }

    void sort() const {
        launch("sort_tiles", tiles_, 0);
        const auto passes = static_cast<std::size_t>(std::countr_zero(std::bit_ceil(tiles_)));
        for (std::size_t pass = 0; pass < passes; pass += fused_ ? passes : 1)
            merge(pass, fused_ ? passes : 1);
    }

private:
    Job& job_;
    std::size_t tiles_ = 0;
    bool searched_ = false; ///< Whether a separate kernel finds the splits.
    bool fused_ = false;    ///< Whether one launch runs all the passes.
    std::shared_ptr<BufferState> table_, spare_keys_, spare_values_;
};

} // namespace cleat::inline CLEAT_ABI::detail
