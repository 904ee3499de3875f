/// \file
/// Large transfers of ordinary memory, through pinned chunks that several threads fill.
///
/// A driver stages pageable memory too, but on one thread, whose copying is several times slower than the bus.
#pragma once

#include <cleat/core/detail/os/threads.hpp>
#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/memory/detail/buffer/direct_transfer.hpp>
#include <cleat/memory/detail/host/pinned_blocks.hpp>

#include <algorithm>
#include <cstring>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t staging_chunk = 1 << 20;
inline constexpr std::size_t staging_threads = 12;   ///< Two chunks each, in two directions: 48 MiB at most.
inline constexpr std::size_t staging_from = 8 << 20; ///< Below this, starting threads costs what they gain.

/// Whether a transfer is of the kind that staging can speed up.
inline bool may_stage(const Command& command, const BufferState& buffer, std::size_t bytes) noexcept {
    const QueueState& queue = command.state();
    return bytes >= staging_from && queue.options.staging && !queue.quirks.single_threaded &&
           !queue.limits.shares_host_memory && !buffer.user_memory && !buffer.options.host_resident;
}

/// Starts the transfer of one chunk. Unlike a `Command` it takes no lock, for which the threads would compete.
CLEAT_SETUP inline EventPtr start_chunk(QueueState& queue, const Transfer& chunk) {
    const auto call = [&](const Ticket& t) { return call_driver(t, chunk); };
    CommandPiece piece{chunk.label(), call, CommandForm::internal, {}, queue.new_event()};
    check(piece.enqueue(queue.handle.get()), "transfer a chunk");
    queue.notify_observers(piece);
    check(queue.flush(), "flush a queue");
    return piece.event;
}

/// Moves the chunks that one thread claims. The thread copies one chunk on the host while another is on the bus.
CLEAT_SETUP inline void stage_chunks(const Queue& queue, const Transfer& whole, std::atomic<std::size_t>& next,
                                     char* pinned) {
    const bool writes = whole.direction == Direction::to_device;
    EventPtr moving;
    Transfer previous;
    for (std::size_t half = 0;; half ^= 1) {
        const std::size_t first = next.fetch_add(staging_chunk);
        const Transfer part = first < whole.bytes ? whole.part(first, staging_chunk) : Transfer{};
        EventPtr started;
        if (part.bytes != 0) {
            Transfer staged = part;
            staged.host = pinned + half * staging_chunk;
            if (writes)
                std::memcpy(staged.host, part.host, part.bytes);
            started = start_chunk(Internals::state(queue), staged);
        }
        if (moving) {
            check(await(*moving), "transfer a chunk");
            if (!writes)
                std::memcpy(previous.host, pinned + (half ^ 1) * staging_chunk, previous.bytes);
        }
        if (!started)
            return;
        moving = std::move(started);
        previous = part;
    }
}

/// Blocks until the whole transfer is done, on a queue that no other thread uses. `pinned` holds two chunks for each
/// thread.
CLEAT_SETUP inline void stage(const Queue& queue, const Transfer& whole, char* pinned, std::size_t threads) {
    std::atomic<std::size_t> next{0};
    try {
        run_in_parallel(
            threads, [&](std::size_t index) { stage_chunks(queue, whole, next, pinned + 2 * index * staging_chunk); });
    } catch (...) {
        Internals::state(queue).finish(); // before another transfer reuses the chunks
        throw;
    }
}

/// The pinned chunks of one direction, and whether they are faster than the driver's own call.
class Stager {
public:
    /// Counts a transfer, and returns whether to give it to `transfer`. Pinning takes about as long as moving 128 MiB
    /// directly, so a program that moves less never pins.
    [[nodiscard]] bool wants(std::size_t bytes) noexcept {
        return threads_ > 1 && (wins_ || (until_trial_ -= static_cast<std::int64_t>(bytes)) <= 0);
    }

    /// Blocks until the transfer is done on the command's idle queue. Returns false if the caller should make the
    /// driver's own call instead, as when another thread uses the chunks for longer than `patience`.
    CLEAT_SETUP bool transfer(Command& command, const Transfer& whole, std::chrono::milliseconds patience) {
        for (std::chrono::milliseconds waited{}; is_busy_.exchange(true); ++waited) {
            if (waited == patience)
                return false;
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        const ScopeExit release{[&] { is_busy_ = false; }};
        if (wins_) {
            stage(command.queue(), whole, pinned_, threads_for(whole.bytes));
            return true;
        }
        if (until_trial_ > 0)
            return false;
        until_trial_ = std::int64_t{4} << 30;
        if (!pinned_)
            pinned_ =
                static_cast<char*>(command.state().context.slot<PinnedBlocks>().allocate(2 * threads_, staging_chunk));
        trial(command, whole);
        return true;
    }

private:
    [[nodiscard]] std::size_t threads_for(std::size_t bytes) const {
        return std::min<std::size_t>(bytes / (2 * staging_chunk), threads_);
    }

    /// Some drivers pin the user's pages on the fly, and some hosts copy slowly. So this times a part in each way.
    CLEAT_SETUP void trial(Command& command, const Transfer& whole) {
        using Clock = std::chrono::steady_clock;
        const Transfer opening = whole.part(0, 4096); // the driver may allocate the buffer only now
        const Transfer direct = whole.part(opening.bytes, whole.bytes / 8);
        const Transfer staged = whole.part(opening.bytes + direct.bytes, whole.bytes);
        enqueue_direct(command, opening);
        const Clock::time_point start = Clock::now();
        enqueue_direct(command, direct);
        const Clock::time_point middle = Clock::now();
        stage(command.queue(), staged, pinned_, threads_for(staged.bytes));
        wins_ = Clock::now() - middle < 6 * (middle - start); // seven times the bytes
        log(LogLevel::info, {whole.direction == Direction::to_device ? "writes" : "reads", " of large buffers are ",
                             wins_ ? "" : "not ", "faster through pinned chunks"});
    }

    const std::size_t threads_ = std::min<std::size_t>(std::thread::hardware_concurrency(), staging_threads);
    std::atomic<std::int64_t> until_trial_{128 << 20};
    std::atomic<bool> wins_{false};
    std::atomic<bool> is_busy_{false};
    char* pinned_ = nullptr; ///< It is freed with the context.
};

/// A context's slot. Each direction has its own chunks, so an upload and a download can overlap.
struct Staging {
    static constexpr std::string_view cleat_slot_name = "staging";

    explicit Staging(const Context&) {}
    Stager directions[2];
};

inline Stager& stager_of(const QueueState& queue, const Transfer& transfer) {
    return queue.context.slot<Staging>().directions[static_cast<int>(transfer.direction)];
}

} // namespace cleat::inline CLEAT_ABI::detail
