#include "support/test.hpp"

using cleat::detail::LockLevel;
using cleat::detail::LockStep;
using cleat::detail::Mutex;

TEST_CASE("the tests notice a wait under a lock, and locks that are taken out of order") {
    const Mutex queue{LockLevel::queue}, other_queue{LockLevel::queue}, kernel{LockLevel::kernel};
    test::HeldLocks held;
    CHECK(!held.take(LockStep::block, nullptr));
    CHECK(!held.take(LockStep::lock, &queue));
    CHECK(!held.take(LockStep::lock, &kernel));
    CHECK(!held.take(LockStep::lock, &queue)); // the thread holds it already
    CHECK(held.take(LockStep::block, nullptr));
    CHECK(held.take(LockStep::lock, &other_queue));
    for (const Mutex* const mutex : {&other_queue, &queue, &kernel, &queue})
        CHECK(!held.take(LockStep::unlock, mutex));
    CHECK(!held.take(LockStep::block, nullptr));
}
