/// \file
/// `CLEAT_PROFILE=FILE`: every command as a slice in Chrome's trace format, which Perfetto opens.
#pragma once

#include <cleat/core/detail/os/files.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline std::string json_string(std::string_view value) {
    std::string out = "\"";
    for (const char letter : value) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || code > 0x7e || letter == '"' || letter == '\\') // drivers' text need not be UTF-8
            append(out, {"\\u00", hex(code, 2)});
        else
            out += letter;
    }
    return out += '"';
}

/// The process's trace. It is whole JSON after every record, so nothing needs to run at exit.
class TraceFile {
public:
    /// Null when tracing is off. Throws if the file cannot be written.
    CLEAT_SETUP static TraceFile* get() {
        Process& own = process();
        const std::lock_guard lock{own.mutex};
        if (!own.trace_is_decided)
            own.trace = open();
        own.trace_is_decided = true;
        return own.trace;
    }

    [[nodiscard]] std::chrono::nanoseconds now() const { return std::chrono::steady_clock::now() - start_; }
    int new_track() { return ++tracks_; }

    CLEAT_SETUP void write(Pieces record) {
        const std::string line = text(record);
        const std::lock_guard lock{mutex_};
        // Overwrites the closing bracket.
        if (std::fseek(file_, -2, SEEK_END) != 0 || std::fprintf(file_, ",\n%s]\n", line.c_str()) < 0 ||
            std::fflush(file_) != 0)
            log(LogLevel::warn, {"CLEAT_PROFILE: cannot write the trace: ", error_text(errno)});
    }

private:
    CLEAT_SETUP static TraceFile* open() {
        const std::string_view path = environment("CLEAT_PROFILE");
        if (path.empty())
            return nullptr;
        std::FILE* file = overwrite_file(native_path(path));
        constexpr const char* first = R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"OpenCL"}})";
        // Records are added by seeking, which a pipe or a terminal cannot do.
        if (!file || std::fseek(file, 0, SEEK_END) != 0 || std::fprintf(file, "[%s]\n", first) < 0 ||
            std::fflush(file) != 0) {
            const int reason = errno;
            if (file)
                std::fclose(file);
            fail(CL_INVALID_VALUE, {"CLEAT_PROFILE: cannot write ", path, ": ", error_text(reason)});
        }
        auto* const trace = new TraceFile;
        trace->file_ = file;
        return trace;
    }

    std::FILE* file_ = nullptr;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<int> tracks_{0};
    std::mutex mutex_;
};

/// One queue's row in the trace.
struct Track {
    TraceFile& file;
    int id;
    std::atomic<std::int64_t> clock_offset{0}; ///< From the device's clock to the trace's, set by the first record.

    CLEAT_SETUP Track(TraceFile& trace, std::string_view device) : file{trace}, id{trace.new_track()} {
        file.write({R"({"ph":"M","pid":1,"tid":)", id, R"(,"name":"thread_name","args":{"name":)",
                    json_string(text({"queue ", id, " on ", device})), "}}"});
    }
};

/// The queue retains this record until its piece ends. The destructor writes it.
class TraceRecord {
public:
    CLEAT_SETUP TraceRecord(std::shared_ptr<Track> track, const Label& label, EventPtr event)
        : track_{std::move(track)}, event_{std::move(event)}, queued_{track_->file.now()},
          fields_{text({R"("name":)", json_string(label.title()), R"(,"cat":")",
                        categories[static_cast<int>(label.kind)], R"(","args":{")",
                        label.kind == CommandKind::kernel ? "items" : "bytes", "\":", label.amount, "}"})} {}
    TraceRecord(const TraceRecord&) = delete;
    TraceRecord& operator=(const TraceRecord&) = delete;

    CLEAT_SETUP ~TraceRecord() {
        try {
            if (process().forked) // the file is its parent's
                return;
            std::int64_t unset = 0;
            track_->clock_offset.compare_exchange_strong(unset, queued_.count() - time(CL_PROFILING_COMMAND_QUEUED));
            const std::int64_t start = time(CL_PROFILING_COMMAND_START);
            track_->file.write({R"({"ph":"X","pid":1,"tid":)", track_->id, R"(,"ts":)",
                                static_cast<double>(start + track_->clock_offset) / 1000, R"(,"dur":)",
                                static_cast<double>(time(CL_PROFILING_COMMAND_END) - start) / 1000, ",", fields_, "}"});
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"CLEAT_PROFILE: a command is left out: ", error.what()});
        }
    }

private:
    static constexpr const char* categories[] = {"kernel", "transfer", "check"}; ///< In the order of `CommandKind`.

    [[nodiscard]] std::int64_t time(cl_profiling_info stage) const { return time_of(*event_, stage).count(); }

    std::shared_ptr<Track> track_;
    EventPtr event_;
    std::chrono::nanoseconds queued_;
    std::string fields_;
};

/// If tracing is on, gives the queue a track and an observer that records its pieces there.
CLEAT_SETUP inline void install_trace(QueueState& queue) {
    TraceFile* const file = TraceFile::get();
    if (!file)
        return;
    const auto track = share<Track>(*file, queue.device.name());
    queue.observers.push_back(
        {nullptr, [track](QueueState& own, const CommandPiece& piece) {
             if (piece.label.does_work())
                 own.retained.add({{piece.event, share_untyped<TraceRecord>(track, piece.label, piece.event)}});
         }});
}

} // namespace cleat::inline CLEAT_ABI::detail
