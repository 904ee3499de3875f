// One command of each kind, with data of its own and a known result, for the tests that go through all the kinds.
#pragma once

#include "support/affine.hpp"
#include "support/staging.hpp"

#include <cleat/algorithm/scan.hpp>
#include <cleat/program/tuned.hpp>
#include <cleat/runtime/sequence.hpp>
#include <cleat/workspace/array.hpp>
#include <cleat/workspace/host_argument.hpp>

namespace test {

enum class Kind {
    launch,
    each,
    tuned,
    array,
    host_argument,
    algorithm,
    fill,
    wide_fill,
    write,
    read,
    map,
    sequence,
    marker,
    barrier,
    staged_write,
    staged_read
};

inline std::string name_of(Kind kind) {
    constexpr const char* names[] = {"launch", "each",      "tuned",        "array",      "host_argument", "algorithm",
                                     "fill",   "wide_fill", "write",        "read",       "map",           "sequence",
                                     "marker", "barrier",   "staged_write", "staged_read"};
    return names[static_cast<int>(kind)];
}

/// Runs once. It must outlive its command, to which it may lend host memory.
class Job {
public:
    /// `setup` is a queue with nothing ahead in it.
    Job(Kind kind, cleat::Kernel affine, const cleat::Queue& setup)
        : kind_{kind}, affine_{std::move(affine)}, x_{setup.context(), size_} {
        x_.fill(setup, before);
        setup.finish();
        if (kind == Kind::array)
            array_ = cleat::Array{setup, Uints(size_, before)};
        if (kind == Kind::host_argument)
            host_.assign(size_, before);
        if (kind == Kind::write || kind == Kind::staged_write)
            host_.assign(size_, after);
    }

    void run(const cleat::Queue& queue) { enqueue(queue); }
    cleat::Event run(const cleat::Async& on) { return enqueue(on); }

    /// What the command has left, on the device or the host. Blocks, and throws what the queue has to report.
    Uints result(const cleat::Queue& queue) {
        if (pending_mapping_)
            take(pending_mapping_.get());
        if (pending_read_)
            host_ = pending_read_.get();
        if (kind_ == Kind::array) {
            const auto view = array_.view();
            return {view.begin(), view.end()};
        }
        if (!reads() && kind_ != Kind::host_argument)
            return x_.read(queue);
        queue.finish();
        return host_;
    }

    [[nodiscard]] Uints expected() const {
        Uints values(size_, reads() || kind_ == Kind::marker || kind_ == Kind::barrier ? before : after);
        if (kind_ == Kind::algorithm)
            for (unsigned i = 0; i < size_; ++i)
                values[i] = before * (i + 1);
        if (kind_ == Kind::wide_fill)
            for (unsigned i = 0; i < size_; ++i)
                values[i] = i % 3 + 1;
        return values;
    }

    [[nodiscard]] bool is_done(const cleat::Queue& queue) { return result(queue) == expected(); }

private:
    static constexpr unsigned before = 5, after = 3 * before + 2;

    [[nodiscard]] bool reads() const { return kind_ == Kind::read || kind_ == Kind::staged_read || kind_ == Kind::map; }

    void take(const cleat::Mapping<const unsigned>& mapped) { host_.assign(mapped.begin(), mapped.end()); }

    cleat::Event keep(cleat::Future<Uints> read) { return (pending_read_ = std::move(read)).event(); }
    void keep(Uints read) { host_ = std::move(read); }
    cleat::Event keep(cleat::Future<cleat::Mapping<const unsigned>> mapped) {
        return (pending_mapping_ = std::move(mapped)).event();
    }
    void keep(const cleat::Mapping<const unsigned>& mapped) { take(mapped); }

    [[nodiscard]] cleat::Event mark(const cleat::Async& on) const {
        return kind_ == Kind::marker ? on.queue().marker(on.events()) : on.queue().barrier(on.events());
    }
    void mark(const cleat::Queue& queue) const { mark(queue.async()).wait(); }

    template <class On>
    std::conditional_t<std::same_as<On, cleat::Async>, cleat::Event, void> enqueue(const On& on) {
        switch (kind_) {
        case Kind::launch: return affine_(on, size_, x_, 3, 2, 0);
        case Kind::each: return affine_(on, cleat::each(size_), x_, 3, 2, 0);
        case Kind::tuned: return affine_(on, cleat::tuned(size_), x_, 3, 2, 0);
        case Kind::array: return affine_(on, size_, array_, 3, 2, 0);
        case Kind::host_argument: return affine_(on, size_, cleat::inout(cleat::borrow(host_)), 3, 2, 0);
        case Kind::algorithm: return cleat::inclusive_scan(on, x_, x_);
        case Kind::fill: return x_.fill(on, after);
        case Kind::wide_fill: return x_.as<Triple>().fill(on, Triple{1, 2, 3});
        case Kind::write:
        case Kind::staged_write: return x_.write(on, Uints{std::move(host_)});
        case Kind::read:
        case Kind::staged_read: return keep(x_.read(on));
        case Kind::map: return keep(x_.map_read(on));
        case Kind::sequence:
            return cleat::sequence(on, [&](const cleat::Queue& queue) {
                affine_(queue, size_, x_, 3, 0, 0);
                affine_(queue, size_, x_, 1, 2, 0);
            });
        default: return mark(on);
        }
    }

    Kind kind_;
    std::size_t size_ = kind_ >= Kind::staged_write ? staged_size
                        : kind_ == Kind::wide_fill  ? 3 * prime_size
                                                    : prime_size;
    cleat::Kernel affine_;
    cleat::Buffer<unsigned> x_;
    cleat::Array<unsigned> array_;
    Uints host_;
    cleat::Future<Uints> pending_read_;
    cleat::Future<cleat::Mapping<const unsigned>> pending_mapping_;
};

/// Runs a job of this kind to its end, so that the driver has compiled its kernels. Returns whether it was right.
inline bool runs_right(Kind kind, const cleat::Kernel& affine, const cleat::Queue& queue) {
    Job job{kind, affine, queue};
    job.run(queue);
    return job.is_done(queue);
}

} // namespace test
