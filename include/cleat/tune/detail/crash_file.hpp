/// \file
/// Remembers the variants during which a process crashed or was stopped.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/tune/detail/locked_file.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A file in the disk cache, with a whole line for each such variant.
///
/// A search holds the file, and keeps the variant that it is trying in a last line with no line end. If the next holder
/// finds that line, the search never ended. A search that finds the file held uses only the whole lines.
class CrashFile {
public:
    CLEAT_SETUP explicit CrashFile(CacheSlot slot) : slot_{std::move(slot)} { read(); }
    CrashFile(const CrashFile&) = delete;
    CrashFile& operator=(const CrashFile&) = delete;

    CLEAT_SETUP ~CrashFile() {
        if (!file_.replace_end(lines_.size(), ""))
            return;
        file_.close();
        if (lines_.empty())
            remove_file(path_);
    }

    /// Takes hold of the file for a search, if no other search holds it.
    CLEAT_SETUP void begin_search() {
        if (!slot_)
            return;
        slot_.cache().make_folder();
        if (!file_.open(native_path(path_)))
            return;
        const std::string last = read();
        was_interrupted_ = !last.empty();
        if (was_interrupted_ && last != no_variant)
            add(last);
        end_variant();
    }

    void begin_variant(std::string_view variant) const { file_.replace_end(lines_.size(), variant); }
    void end_variant() const { begin_variant(no_variant); }

    /// Lists a variant for good.
    CLEAT_SETUP void add(std::string_view variant) {
        const std::size_t kept = lines_.size();
        append(lines_, {variant, "\n"});
        file_.replace_end(kept, std::string_view{lines_}.substr(kept));
    }

    [[nodiscard]] CLEAT_SETUP bool lists(std::string_view variant) const {
        return contains(split(lines_, '\n'), variant);
    }

    /// Whether an earlier search crashed or was stopped, even if no single variant was to blame.
    [[nodiscard]] bool has_crashes() const noexcept { return was_interrupted_ || !lines_.empty(); }
    [[nodiscard]] const std::string& lines() const noexcept { return lines_; }
    [[nodiscard]] const std::string& path() const noexcept { return path_; }

private:
    static constexpr std::string_view no_variant = "?";

    /// Reads the whole lines, and returns what follows them.
    CLEAT_SETUP std::string read() {
        const std::string all = slot_ ? slot_.cache().read(slot_.key()) : std::string{};
        lines_ = all.substr(0, all.rfind('\n') + 1);
        return all.substr(lines_.size());
    }

    CacheSlot slot_;
    std::string path_ = slot_.path();
    LockedFile file_;
    std::string lines_;
    bool was_interrupted_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
