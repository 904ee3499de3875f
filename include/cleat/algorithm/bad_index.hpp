/// \file
/// What an algorithm does with an index or an offset that is out of range.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// What an algorithm does with an index that is out of range, or with an offset that is out of range or less than the
/// offset before it. In both cases the algorithm leaves out that element or segment.
enum class BadIndex {
    /// The call's event, or else the queue's next blocking call, throws an `Error` with the place and the value of the
    /// first bad index. The algorithm does not block for the report.
    report,
    skip, ///< Nothing is reported.
};

} // namespace cleat::inline CLEAT_ABI
