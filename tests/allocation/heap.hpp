// Fails one of cleat's allocations, and shows whether the driver uses host memory after it was freed.
#pragma once

#include <cstddef>

namespace heap {

/// False where `operator new` cannot be replaced or its callers cannot be told apart.
bool can_fail();

enum class Threads { caller, others };

/// While it lives, `operator new` throws `std::bad_alloc` once, after `successes` allocations on those threads.
/// It neither fails nor counts an allocation that is made within the driver.
class Failure {
public:
    Failure(std::size_t successes, Threads threads);
    Failure(const Failure&) = delete;
    Failure& operator=(const Failure&) = delete;
    ~Failure();
};

/// Whether the last `Failure` threw.
bool has_failed();

/// Every 32 bits of a block in quarantine hold this value.
inline constexpr unsigned poison = 0xDDDDDDDD;

/// While it lives, a block of 32 KiB or more that any thread deletes is overwritten with `poison` and kept. A driver
/// that reads such a block then moves poison, and a driver that writes to it spoils the poison.
class Quarantine {
public:
    Quarantine();
    Quarantine(const Quarantine&) = delete;
    Quarantine& operator=(const Quarantine&) = delete;
    ~Quarantine();

    /// Whether nothing has written to the deleted blocks.
    [[nodiscard]] bool is_intact() const;
};

} // namespace heap
