#include "program/source/scratch.hpp"

#include <cleat/program/detail/cache/cache.hpp>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>

namespace {

namespace fs = std::filesystem;
using cleat::detail::Cache;

void make_older(const fs::path& file, std::chrono::minutes age) {
    fs::last_write_time(file, fs::file_time_type::clock::now() - age);
}

void write_entry(const Cache& cache, std::uint64_t key, std::string_view bytes) {
    cache.store(key, bytes);
    cache.evict(key);
}

} // namespace

TEST_CASE("the environment says where the cache is, how large, and whether it is on") {
    const scratch::Cache folder;
    CHECK(Cache::from_environment().folder == folder.path().string());
    for (const auto& [text, bytes] :
         {std::pair{"4096", 4096U}, {"64k", 65536U}, {"2 MiB", 2097152U}, {"1.5G", 256U << 20}, {"-1", 256U << 20}}) {
        const test::ScopedVariable size{"CLEAT_CACHE_SIZE", text};
        CHECK(Cache::from_environment().limit == bytes);
    }
#ifdef __linux__
    const test::ScopedVariable unset{"CLEAT_CACHE_DIR", ""};
    const test::ScopedVariable home{"HOME", "/home/user"};
    for (const auto& [xdg, expected] : {std::pair{"/fast/", "/fast/cleat"},
                                        {"", "/home/user/.cache/cleat"},
                                        {"relative", "/home/user/.cache/cleat"}}) {
        const test::ScopedVariable variable{"XDG_CACHE_HOME", xdg};
        CHECK(Cache::from_environment().folder == expected);
    }
#endif
    const test::ScopedVariable off{"CLEAT_CACHE", "OFF"};
    CHECK(Cache::from_environment().folder.empty());
}

TEST_CASE("the least recently used entries leave a full cache, and no other file does") {
    const scratch::Folder folder;
    const Cache cache{folder.path().string(), 350};
    const std::string entry(100, 'x');
    const std::vector<std::string> foreign = {"notes.txt", "cleat-notes.program", "cleat-0123456789abcdef.program.bak",
                                              "cleat-0123456789abcdef.program.my.tmp",
                                              "cleat-0123456789abcdef.program/inner"};
    for (const std::string& name : foreign)
        make_older(folder.write(name, std::string(1000, 'y')), std::chrono::minutes{500});
    for (unsigned key = 1; key <= 3; ++key) {
        write_entry(cache, key, entry);
        make_older(cache.path_of(key), std::chrono::minutes{10 - key});
    }
    CHECK(cache.read(1) == entry);
    write_entry(cache, 4, entry);
    write_entry(cache, 5, std::string(351, 'x'));

    for (unsigned key = 1; key <= 5; ++key)
        CHECK(cache.read(key) == (key == 2 || key == 5 ? "" : entry));
    for (const std::string& name : foreign)
        CHECK(fs::exists(folder.path() / name));
}

TEST_CASE("the number of entries is limited, however small they are") {
    const scratch::Folder folder;
    const Cache cache{folder.path().string()};
    write_entry(cache, 0, "old");
    make_older(cache.path_of(0), std::chrono::minutes{5});
    cache.store(1, "recent");
    for (unsigned key = 2; key < 4096; ++key)
        fs::create_hard_link(cache.path_of(1), cache.path_of(key));
    write_entry(cache, 4096, "new");
    CHECK(folder.files().size() == 4096);
    CHECK(cache.read(0).empty());
    CHECK(cache.read(4096) == "new");
}

TEST_CASE("the cache is private, and trusts nothing that another user could have written") {
    const scratch::Folder folder;
    const Cache cache{(folder.path() / "new" / "deep").string()};
    write_entry(cache, 1, "entry");
    CHECK(fs::status(cache.folder).permissions() == fs::perms::owner_all);
    CHECK(fs::status(cache.path_of(1)).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(cache.read(1) == "entry");

    fs::create_symlink(cache.path_of(1), cache.path_of(2));
    CHECK(cache.read(2).empty());
    fs::permissions(cache.path_of(1), fs::perms::others_write, fs::perm_options::add);
    CHECK(cache.read(1).empty());
}

TEST_CASE("a process killed while it writes an entry harms no later one") {
    const scratch::Folder folder;
    const Cache cache{folder.path().string()};
    const std::string entry(100000, 'n');
    write_entry(cache, 1, "old");

    // The system kills a process at the write that passes its limit on file sizes.
    const pid_t child = fork();
    if (child == 0) {
        const rlimit half{50000, 50000};
        setrlimit(RLIMIT_FSIZE, &half);
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        std::signal(SIGXFSZ, SIG_DFL); // not a handler, which the thread sanitizer would put off
        write_entry(cache, 1, entry);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE((WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ));
    REQUIRE(folder.files().size() == 2);

    CHECK(cache.read(1) == "old");
    write_entry(cache, 1, entry);
    CHECK(cache.read(1) == entry);
    CHECK(folder.files().size() == 2); // it could still be a live writer's
    for (const fs::path& file : folder.files())
        make_older(file, std::chrono::minutes{90});
    write_entry(cache, 1, entry);
    CHECK(folder.files() == std::vector<fs::path>{cache.path_of(1)});
}
